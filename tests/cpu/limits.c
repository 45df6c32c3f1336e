/* The cpu backend where stack, addresses or descriptors are short. Each test sets its limits in a
 * child, which opens the device for itself. */
#include "compile/fixture.h"
#include "process/child.h"
#include "process/small_stack.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <omp.h>
#include <sys/resource.h>

enum {
    GROUPS = 8,
    MEBIBYTE = 1 << 20
};

/* Group g fills an array of N with g + its indices, and gives the element that out[g] names. */
static const char source[] =
    PREFIX "TN_KERNEL(pick, (int64_t n, TN_GLOBAL int64_t *out))\n"
           "{\n"
           "    TN_GROUPS(g, n) {\n"
           "        KIND int64_t array[N];\n"
           "        TN_ITEMS(i, 1) {\n"
           "            for (int64_t j = 0; j < N; ++j) array[j] = g + j;\n"
           "            out[g] = array[out[g]];\n"
           "        }\n"
           "    }\n"
           "}\n";

/* A sanitizer's runtime ends the process when it gets no addresses. */
static void skip_under_sanitizers(void)
{
    if (dlsym(RTLD_DEFAULT, "__asan_init") || dlsym(RTLD_DEFAULT, "__tsan_init"))
        skip();
}

static void compile_pick(const char *kind, const char *length, const char *option)
{
    device = support_open();
    assert_ok(
        compile(source, OPTIONS(.defines = LIST(kind, length), .compiler_options = LIST(option))));
}

/* Checks the results, unless the launch fails. */
static tenon_status pick(void)
{
    tenon_stream *stream = tenon_device_stream(device);
    int64_t out[GROUPS];
    for (int g = 0; g < GROUPS; ++g)
        out[g] = 100 * (int64_t)g;
    const tenon_buffer buffer = support_upload(stream, "out", TENON_I64, GROUPS, out);
    const tenon_status status = TENON_LAUNCH(stream, support_kernel(module, "pick"),
                                             tenon_groups(GROUPS, 1), GROUPS, buffer);
    if (status != TENON_OK)
        return status;
    assert_ok(tenon_download(stream, out, buffer, sizeof out));
    for (int g = 0; g < GROUPS; ++g)
        assert_int_equal(out[g], 101 * g);
    return tenon_free(stream, buffer);
}

static void *pick_thrice(void *unused)
{
    omp_set_num_threads(3);
    for (int round = 0; round < 3; ++round)
        assert_ok(pick());
    return unused;
}

static const char *const arrays[][3] = {
    {"KIND=TN_SHARED", "N=(2 << 20)", NULL},
    {"KIND=", "N=(2 << 20)", "-fstack-clash-protection"},
    {"KIND=", "N=10000", NULL},
};

static int pick_on_each_stack(long array)
{
    compile_pick(arrays[array][0], arrays[array][1], arrays[array][2]);
    on_small_stack(pick_thrice, NULL);
    pick_thrice(NULL);
    return 0;
}

static void large_arrays_work_on_any_thread(void **state)
{
    (void)state;
    for (long i = 0; i < (long)COUNT_OF(arrays); ++i)
        assert_int_equal(in_child(pick_on_each_stack, i, _exit), 0);
}

static void allow_more_addresses(long mebibytes)
{
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    const rlim_t bytes = (rlim_t)(strtol(line, NULL, 10) * getpagesize() + mebibytes * MEBIBYTE);
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}), 0);
}

static int pick_is_refused_within(long mebibytes)
{
    compile_pick("KIND=", "N=(1L << 30)", NULL);
    allow_more_addresses(mebibytes);
    assert_fails(pick(), TENON_ERROR_OUT_OF_MEMORY, "TN_SHARED", "bytes of stack");
    return 0;
}

static void an_array_that_no_stack_can_hold_is_an_error(void **state)
{
    (void)state;
    skip_under_sanitizers();
    assert_int_equal(in_child(pick_is_refused_within, 100, _exit), 0);
}

static int pick_within(long mebibytes)
{
    compile_pick("KIND=", "N=(8 << 20)", NULL);
    allow_more_addresses(mebibytes);
    pick_thrice(NULL);
    return 0;
}

static void the_caller_does_the_work_of_workers_that_get_no_stack(void **state)
{
    (void)state;
    skip_under_sanitizers();
    assert_int_equal(in_child(pick_within, 120, _exit), 0);
}

static int work_with_threads(long threads)
{
    static char zeros[4 * MEBIBYTE];
    compile_pick("KIND=", "N=200000", NULL);
    allow_more_addresses(100);
    omp_set_num_threads((int)threads);
    support_upload(tenon_device_stream(device), "large", TENON_U8, sizeof zeros, zeros);
    return pick();
}

static void a_team_too_large_for_the_system_is_made_smaller(void **state)
{
    (void)state;
    skip_under_sanitizers();
    assert_int_equal(in_child(work_with_threads, 256, _exit), 0);
}

/* Gives back one descriptor at a time, so that each step of a compilation fails in its turn. */
static int compile_with_few_descriptors(long limit)
{
    device = support_open();
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)limit, (rlim_t)limit}), 0);
    int last = -1;
    for (int next; (next = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0;)
        last = next;
    int failures = 0;
    for (; compile(PREFIX KERNEL("scarce"), NULL) != TENON_OK; ++failures) {
        assert_contains(tenon_last_error(), "Too many open files");
        assert_null(strstr(tenon_last_error(), "TMPDIR"));
        assert_int_equal(close(last--), 0);
    }
    return failures == 0;
}

static void a_want_of_descriptors_is_not_blamed_on_the_folder(void **state)
{
    (void)state;
    assert_int_equal(in_child(compile_with_few_descriptors, 64, _exit), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(large_arrays_work_on_any_thread),
        WITH_NEW_CACHE(an_array_that_no_stack_can_hold_is_an_error),
        WITH_NEW_CACHE(the_caller_does_the_work_of_workers_that_get_no_stack),
        WITH_NEW_CACHE(a_team_too_large_for_the_system_is_made_smaller),
        WITH_NEW_CACHE(a_want_of_descriptors_is_not_blamed_on_the_folder),
    };
    setenv("TENON_BACKEND", "cpu", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
