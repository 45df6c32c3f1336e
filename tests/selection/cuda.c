/* The refusals with the real cuda backend, on a fake driver that shows any GPUs. */
#include "fakes/fake_gpu.h"
#include "plugin/forge/attempt.h"

#include <tenon/inspect.h>

#define BUILT(file) keep("%s", support_path("lib/mixed-architectures/cuda/%s", file))
#define AMPERE_BACKEND BUILT("old-backend/backend.cuda.sm_80.so")
#define HOPPER_BACKEND BUILT("backend/backend.cuda.sm_86.sm_90a.so")
#define BLAS(set, ...) FORGE(*state, .name = "blas", .backend = "cuda", .archs = set, __VA_ARGS__)

static void a_gpu_outside_the_set_is_refused_and_a_fitting_one_stays_usable(void **state)
{
    (void)state;
    fake_reset("sm_90,sm_80");
    search_in("%s", AMPERE_BACKEND);
    assert_fails(try_open("cuda:0,cpu?"), TENON_ERROR_ARCH_MISMATCH, "runs on cuda:0", ", sm_90)",
                 keep("%s  has sm_80: ", AMPERE_BACKEND), "-DTENON_CUDA_ARCHS=sm_90");
    assert_opens("cuda:1", "cuda:1");
    assert_opens("auto", "cuda:1");
    assert_int_equal(fake_state()->gpus[0].created, 0);
    fake_reset("sm_90");
    assert_fails(try_open("auto"), TENON_ERROR_ARCH_MISMATCH, ", sm_90)", "has sm_80");
}

static void sm_80_and_sm_86_conflict_on_sm_86_in_either_order(void **state)
{
    (void)state;
    fake_reset("sm_86");
    const char *builds[] = {AMPERE_BACKEND, HOPPER_BACKEND};
    for (int first = 0; first < 2; ++first) {
        search_in("%s:%s", builds[first], builds[!first]);
        assert_fails(try_open("auto"), TENON_ERROR_ARCH_CONFLICT, builds[0], builds[1]);
    }
    setenv("TENON_ARCH_CUDA", "SM_90a; sm_86", 1);
    assert_opens("auto", "cuda:0");
    setenv("TENON_ARCH_CUDA", "86-real 90a", 1);
    assert_fails(try_open("auto"), TENON_ERROR_ARCH_MISMATCH,
                 "has sm_86,sm_90a: TENON_ARCH_CUDA admits only 86-real,90a", "one of these sets");
}

static void a_node_with_two_different_gpus_uses_one_build_for_each(void **state)
{
    fake_reset("sm_80,sm_90");
    const char *kernels[] = {BLAS("sm_80", .version = "1"), BLAS("sm_90", .version = "1")};
    search_in("%s:%s:%s", AMPERE_BACKEND, HOPPER_BACKEND, (char *)*state);
    const tenon_device_list *list;
    assert_ok(tenon_list_devices("cuda", &list));
    assert_int_equal(list->count, 2);
    assert_memory_not_equal(list->devices[0]->uuid, list->devices[1]->uuid, 16);
    assert_int_equal(fake_state()->gpus[0].created + fake_state()->gpus[1].created, 0);

    tenon_device *devices[2];
    for (size_t i = 0; i < 2; ++i) {
        tenon_module *module;
        tenon_buffer buffer;
        assert_ok(tenon_device_open(list->devices[i]->id, &devices[i]));
        assert_ok(tenon_module_load(devices[i], "blas", &module));
        assert_string_equal(tenon_module_describe(module)->path, kernels[i]);
        tenon_stream *stream = tenon_device_stream(devices[i]);
        assert_ok(tenon_alloc(stream, "x", TENON_I32, 8, &buffer));
        assert_ok(tenon_fill(stream, buffer, TENON_ARG(7)));
        assert_int_equal(fake_last_launch()->gpu, i);
    }
    assert_ok(tenon_device_close(devices[0]));
    assert_ok(tenon_device_close(devices[1]));
    assert_int_equal(fake_state()->misuses, 0);
    tenon_report_release(list);
}

static void the_example_s_builds_conflict_in_either_order_until_one_is_pinned(void **state)
{
    (void)state;
    fake_reset("sm_90");
    const char *folders[] = {BUILT("1"), BUILT("2")};
    const char *pin = BUILT("2/which.cuda.sm_75.sm_86.sm_90a.so");
    for (int first = 0; first < 2; ++first) {
        search_in("%s:%s:%s", HOPPER_BACKEND, folders[first], folders[!first]);
        assert_fails(try_load("cuda", "which"), TENON_ERROR_ARCH_CONFLICT, "has sm_86,sm_90a, ",
                     "has sm_75,sm_86,sm_90a, ");
        search_in("%s:%s", getenv("TENON_PLUGIN_PATH"), pin);
        assert_loads("cuda", "which", pin, "sm_90a");
    }
}

static void sm_90_and_sm_90a_are_different_sets(void **state)
{
    fake_reset("sm_90");
    search_in("%s:%s", HOPPER_BACKEND, (char *)*state);
    BLAS("sm_86,sm_90", .version = "1");
    const char *specific = BLAS("sm_86,sm_90a", .version = "1");
    assert_fails(try_load("cuda", "blas"), TENON_ERROR_ARCH_CONFLICT, "sm_90, ", "sm_90a, ");
    setenv("TENON_ARCH_CUDA", "sm_86,sm_90a", 1);
    assert_loads("cuda", "blas", specific, "sm_90a");
}

static void sets_with_equal_sums_are_different_sets(void **state)
{
    fake_reset("sm_89");
    search_in("%s:%s", HOPPER_BACKEND, (char *)*state);
    BLAS("sm_100,sm_120,sm_75", .version = "1");
    assert_fails(try_load("cuda", "blas"), TENON_ERROR_ARCH_MISMATCH, "has sm_100,sm_120,sm_75");
    assert_loads("cuda", "blas", BLAS("sm_120,sm_86,sm_89", .version = "1"), "sm_89");
}

static void an_image_that_disagrees_with_its_tag_is_refused_unmapped(void **state)
{
    fake_reset("sm_90");
    search_in("%s:%s", HOPPER_BACKEND, (char *)*state);
    const char *path = BLAS("compute_80", .image = ".version 8.0\n.target sm_90\n");
    assert_fails(try_load("cuda", "blas"), TENON_ERROR_BAD_PLUGIN, path, "compute_80", "for sm_90");
    assert_false(forge_has_run(path));
}

static void a_damaged_backend_under_auto_is_an_error_and_not_the_cpu(void **state)
{
    fake_reset("");
    assert_fails(try_open("cuda"), TENON_ERROR_NO_DEVICE, "\n  cuda: ");
    const char *path = copy_whole(HOPPER_BACKEND, keep("%s/backend.cuda.x.so", (char *)*state));
    patch_text(path, "kernel fill", "kernel kill");
    fake_reset("sm_90");
    assert_fails(try_open("auto"), TENON_ERROR_BAD_PLUGIN, path, "does not match its digest");
    cut_file(path, 20000);
    assert_fails(try_open("auto"), TENON_ERROR_BAD_PLUGIN, path, "is truncated");
    cut_file(path, 0);
    assert_fails(try_open("auto"), TENON_ERROR_BAD_PLUGIN, path, "is empty");
}

static void a_misspelt_backend_gets_a_suggestion_and_no_device(void **state)
{
    (void)state;
    setenv("TENON_BACKEND", "cdua", 1);
    assert_fails(try_open(NULL), TENON_ERROR_NOT_FOUND, "did you mean \"cuda\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORGE_TEST(a_gpu_outside_the_set_is_refused_and_a_fitting_one_stays_usable),
        FORGE_TEST(sm_80_and_sm_86_conflict_on_sm_86_in_either_order),
        FORGE_TEST(a_node_with_two_different_gpus_uses_one_build_for_each),
        FORGE_TEST(the_example_s_builds_conflict_in_either_order_until_one_is_pinned),
        FORGE_TEST(sm_90_and_sm_90a_are_different_sets),
        FORGE_TEST(sets_with_equal_sums_are_different_sets),
        FORGE_TEST(an_image_that_disagrees_with_its_tag_is_refused_unmapped),
        FORGE_TEST(a_damaged_backend_under_auto_is_an_error_and_not_the_cpu),
        FORGE_TEST(a_misspelt_backend_gets_a_suggestion_and_no_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
