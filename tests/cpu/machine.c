/* What the cpu backend makes of a processor and of memory limits. */
#include "backend.h"
#include "capacity.h"
#include "processor.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void a_level_runs_on_itself_and_later_ones_only(void **state)
{
    (void)state;
    static const char *const levels[] = {"x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"};
    for (size_t device = 0; device < COUNT_OF(levels); ++device) {
        int64_t best = INT64_MIN;
        for (size_t image = 0; image < COUNT_OF(levels); ++image) {
            int64_t rank = best;
            assert_int_equal(tag_rank(levels[image], levels[device], &rank),
                             image <= device ? TENON_OK : TENON_ERROR_ARCH_MISMATCH);
            assert_true(image > device || rank > best);
            best = rank;
        }
        assert_int_equal(tag_rank("armv8-a", levels[device], &best), TENON_ERROR_ARCH_MISMATCH);
        assert_int_equal(tag_rank(levels[device], "armv8-a", &best), TENON_ERROR_ARCH_MISMATCH);
    }
    assert_fails(tag_check("x86-64-v1"), TENON_ERROR_INVALID_ARGUMENT, "x86-64-v1", "x86-64-v2");
}

static void a_level_needs_each_feature_and_the_systems_support(void **state)
{
    (void)state;
#ifdef __x86_64__
    /* Bit numbers from the processor manuals, by the psABI level that first needs them. */
    static const struct {
        cpu_features lacking;
        const char *tag;
    } cases[] = {
        {{0}, "x86-64-v4"},
        {{.saved = 1U << 7}, "x86-64-v3"},       /* the upper ZMM registers */
        {{.structured = 1U << 31}, "x86-64-v3"}, /* AVX512VL, which Xeon Phi lacks */
        {{.saved = 1U << 2}, "x86-64-v2"},       /* the YMM registers */
        {{.basic = 1U << 27}, "x86-64-v2"},      /* OSXSAVE */
        {{.basic = 1U << 22}, "x86-64-v2"},      /* MOVBE */
        {{.basic = 1U << 12}, "x86-64-v2"},      /* FMA */
        {{.structured = 1U << 8}, "x86-64-v2"},  /* BMI2 */
        {{.extended = 1U << 5}, "x86-64-v2"},    /* LZCNT */
        {{.basic = 1U << 23}, "x86-64"},         /* POPCNT */
        {{.extended = 1U << 0}, "x86-64"},       /* LAHF */
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        const cpu_features lacks = cases[i].lacking;
        const cpu_features has = {~lacks.basic, ~lacks.structured, ~lacks.extended, ~lacks.saved};
        assert_string_equal(cpu_features_tag(has), cases[i].tag);
    }
    assert_int_equal(strcmp(cpu_processor_tag(), "x86-64-v3") >= 0,
                     __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"));
#else
    assert_string_equal(cpu_processor_tag(), "armv8-a");
#endif
}

static void put(const char *root, const char *name, const char *contents)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        (void)mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(contents, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static const char *make_machine(const char *groups)
{
    const char *root = support_folder();
    put(root, "proc/meminfo", "MemTotal:   1000 kB\nMemFree:  1 kB\nMemAvailable:   500 kB\n");
    put(root, "proc/self/cgroup", groups);
    return root;
}

static void assert_capacity(const char *root, uint64_t total_bytes, uint64_t available_bytes)
{
    const cpu_capacity found = cpu_capacity_read(root);
    assert_int_equal(found.total_bytes, total_bytes);
    assert_int_equal(found.available_bytes, available_bytes);
}

static void the_tightest_limit_among_a_groups_ancestors_counts(void **state)
{
    (void)state;
    const char *root = make_machine("0::/job/step\n");
    put(root, "sys/fs/cgroup/job/step/memory.max", "max\n");
    assert_capacity(root, 1024000, 512000);

    put(root, "sys/fs/cgroup/job/memory.max", "9000\n");
    put(root, "sys/fs/cgroup/job/memory.current", "5000\n");
    put(root, "sys/fs/cgroup/job/memory.stat", "anon 3000\ninactive_file 2000\n");
    assert_capacity(root, 9000, 6000);

    put(root, "sys/fs/cgroup/job/memory.current", "12000\n");
    assert_capacity(root, 9000, 0);
}

static void a_container_under_the_first_version_of_groups_finds_its_limit(void **state)
{
    (void)state;
    const char *root = make_machine("5:cpu,cpuacct:/other\n4:memory:/name/on/the/host\n");
    put(root, "sys/fs/cgroup/memory/memory.limit_in_bytes", "8000\n");
    put(root, "sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
    assert_capacity(root, 8000, 7000);
}

static void allocations_that_together_pass_the_limit_are_refused(void **state)
{
    (void)state;
    tenon_backend_device device = {.memory_bytes = 10 << 20};
    void *first = NULL;
    void *second = NULL;
    assert_ok(memory_allocate(&device, 6 << 20, &first));
    assert_int_equal((uintptr_t)first % (2 << 20), 0);
    assert_fails(memory_allocate(&device, 6 << 20, &second), TENON_ERROR_OUT_OF_MEMORY, "10485760");
    memory_release(&device, first);
    assert_ok(memory_allocate(&device, 6 << 20, &second));
    memory_release(&device, second);
}

static void work_changes_threads_only_on_plain_evidence(void **state)
{
    (void)state;
    team_cost team = {.wake_nanoseconds = 4000};
    kernel_cost kernel = {0};
    cost_record_item(&kernel, 1);
    assert_false(cost_favours_team(&kernel, &team, 2000));
    cost_record_item(&kernel, 5); /* one launch on cold caches */
    assert_false(cost_favours_team(&kernel, &team, 2000));
    cost_record_item(&kernel, 100);
    assert_true(cost_favours_team(&kernel, &team, 2000));
    cost_record_item(&kernel, 1);
    assert_true(cost_favours_team(&kernel, &team, 2000));
    assert_false(cost_favours_team(&kernel, &team, 1000));

    for (int i = 0; i < 200; ++i)
        cost_record_wake(&team, i % 10 ? 7000 : 1e6);
    assert_in_range(cost_read(&team.wake_nanoseconds), 6500, 7500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_runs_on_itself_and_later_ones_only),
        cmocka_unit_test(a_level_needs_each_feature_and_the_systems_support),
        cmocka_unit_test(the_tightest_limit_among_a_groups_ancestors_counts),
        cmocka_unit_test(a_container_under_the_first_version_of_groups_finds_its_limit),
        cmocka_unit_test(allocations_that_together_pass_the_limit_are_refused),
        cmocka_unit_test(work_changes_threads_only_on_plain_evidence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
