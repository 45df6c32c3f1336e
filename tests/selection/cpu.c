/* The refusals with the real cpu backend, and plugins that the compiler built. */
#include "plugin/forge/attempt.h"

#include <unistd.h>

#define BUILT(file) keep("%s", support_path("lib/mixed-architectures/cpu/%s", file))
#define FIRST BUILT("1/which.cpu.x86-64.so")
#define SECOND BUILT("2/which.cpu.x86-64.x86-64-v2.so")
#define BASELINE_BACKEND BUILT("backend/backend.cpu.x86-64.so")

static void a_backend_for_a_newer_processor_is_refused_at_open(void **state)
{
    (void)state;
    const char *path = keep("%s", support_path("lib/forge/backend.cpu.x86-64-v2.so"));
    search_in("%s", path);
    assert_fails(try_open("cpu"), TENON_ERROR_ARCH_MISMATCH, "no build of backend \"cpu\"",
                 ", x86-64)\n", keep("%s  has x86-64-v2: ", path), "-DTENON_CPU_ARCHS=x86-64");
}

static void a_plugin_for_another_instruction_set_is_refused_unmapped(void **state)
{
    const char *path = FORGE(*state, .name = "which", .backend = "cpu", .archs = "armv8-a");
    assert_fails(try_load("cpu", "which"), TENON_ERROR_ARCH_MISMATCH, "x86-64",
                 keep("%s  has armv8-a: ", path));
    assert_false(forge_has_run(path));
}

static void two_backends_that_fit_are_refused_in_either_order(void **state)
{
    const char *first = BASELINE_BACKEND;
    const char *second = copy_whole(first, keep("%s/other.so", (char *)*state));
    /* Bytes that no reader looks at still make it another build. */
    assert_int_equal(truncate(second, 1 << 24), 0);
    search_in("%s:%s", first, second);
    assert_fails(try_open("cpu"), TENON_ERROR_ARCH_CONFLICT, first, second);
    search_in("%s:%s", second, first);
    assert_fails(try_open("cpu"), TENON_ERROR_ARCH_CONFLICT, first, second);
}

static void a_second_backend_for_an_open_device_is_a_conflict(void **state)
{
    (void)state;
    tenon_device *device;
    assert_ok(tenon_device_open("cpu", &device));
    search_in("%s", BASELINE_BACKEND);
    assert_fails(try_open("cpu"), TENON_ERROR_ARCH_CONFLICT, "already open", BASELINE_BACKEND);
    assert_ok(tenon_device_close(device));
    assert_ok(try_open("cpu"));
}

static void a_stripped_plugin_loads(void **state)
{
    const char *path =
        copy_whole(support_path("lib/forge/stripped"), keep("%s/stripped.so", (char *)*state));
    assert_loads("cpu", "which", path, "x86-64-v2");
}

static void a_renamed_file_a_symlink_and_a_copy_are_one_build(void **state)
{
    copy_whole(SECOND, keep("%s/a.cuda.sm_80.so", (char *)*state));
    assert_int_equal(symlink(SECOND, keep("%s/link.so", (char *)*state)), 0);
    search_in("%s:%s", BUILT("2"), (char *)*state);
    assert_ok(try_load("cpu", "which"));
    assert_string_equal(latest.tag, "x86-64-v2");
    copy_whole(FIRST, keep("%s/a.cuda.sm_80.so", (char *)*state));
    assert_fails(try_load("cpu", "which"), TENON_ERROR_ARCH_CONFLICT,
                 "a.cuda.sm_80.so  has x86-64,");
}

static void a_real_plugin_s_note_cannot_be_edited_into_another_set(void **state)
{
    const char *path = copy_whole(SECOND, keep("%s/which.so", (char *)*state));
    patch_text(path, "archs=x86-64,x86-64-v2", "archs=x86-64,x86-64-v3");
    assert_fails(try_load("cpu", "which"), TENON_ERROR_BAD_PLUGIN,
                 "exports tenon_abi1__which__cpu__x86_M64__x86_M64_Mv2");
}

static void a_backend_that_is_not_selected_is_never_loaded(void **state)
{
    const char *path = FORGE(*state, .priority = 99, .does.crashes = true);
    assert_opens("cpu", "cpu:0");
    assert_opens("cpu,toy", "cpu:0");
    assert_false(forge_has_run(path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORGE_TEST(a_backend_for_a_newer_processor_is_refused_at_open),
        FORGE_TEST(a_plugin_for_another_instruction_set_is_refused_unmapped),
        FORGE_TEST(two_backends_that_fit_are_refused_in_either_order),
        FORGE_TEST(a_second_backend_for_an_open_device_is_a_conflict),
        FORGE_TEST(a_stripped_plugin_loads),
        FORGE_TEST(a_renamed_file_a_symlink_and_a_copy_are_one_build),
        FORGE_TEST(a_real_plugin_s_note_cannot_be_edited_into_another_set),
        FORGE_TEST(a_backend_that_is_not_selected_is_never_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
