/* The vendor's real compiler with a fake driver, for targets that it knows and that it does not.
 * The build defines BACKEND, and the ARCH of a GPU that the backend's set runs on. */
#include "compile/fixture.h"
#include "gpus/fixture.h"
#include "loader/selection/select.h"
#include "process/child.h"
#include "process/small_stack.h"

#include <tenon/backend/compiler.h>
#include <tenon/backend/elf.h>

#include <fenv.h>
#include <link.h>

#define SOURCE PREFIX KERNEL("seven")

static int is_nvrtc(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size, (void)unused;
    return strstr(library->dlpi_name, "libnvrtc") != NULL;
}

static int compile_in_new_process(long expected)
{
    fake_reset(ARCH);
    device = open_gpu(0);
    assert_int_equal(hits(SOURCE, NULL), expected);
    return dl_iterate_phdr(is_nvrtc, NULL);
}

static void a_hit_does_not_load_nvrtc(void **state)
{
    (void)state;
    assert_int_equal(in_child(compile_in_new_process, false, _exit), IS_CUDA);
    assert_int_equal(in_child(compile_in_new_process, true, _exit), 0);
}

static void *compile_what_traps(void *unused)
{
    (void)feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    const int traps = fegetexcept();
    assert_false(hits(PREFIX "TN_KERNEL(fold, (TN_GLOBAL double *x))\n"
                             "{ TN_FOR(i, 1) x[i] = tn_sqrt(-1.0) + tn_log(0.0); }\n",
                      NULL));
    assert_int_equal(fegetexcept(), traps);
    return unused;
}

static void the_compiler_survives_traps_and_a_small_stack(void **state)
{
    (void)state;
    fake_reset(ARCH);
    device = open_gpu(0);
    on_small_stack(compile_what_traps, NULL);
    assert_ok(tenon_device_close(device));
}

static void launches_are_checked_and_reach_the_driver(void **state)
{
    tenon_buffer x;
    fake_reset(ARCH);
    device = open_gpu(0);
    tenon_stream *stream = tenon_device_stream(device);
    assert_ok(compile(SOURCE, NULL));
    assert_string_equal(tenon_module_describe(module)->arch, ARCH);
    tenon_kernel *seven = support_kernel(module, "seven");
    assert_ok(tenon_alloc(stream, "x", TENON_I32, 1, &x));
    assert_fails(TENON_LAUNCH(stream, seven, tenon_items(1), 7), TENON_ERROR_SIGNATURE,
                 "int32_t *x");
    assert_ok(TENON_LAUNCH(stream, seven, tenon_items(1), x));
    assert_string_equal(fake_last_launch()->symbol, "tn_kernel_seven");
    if (IS_CUDA) {
        char ptx[32];
        snprintf(ptx, sizeof ptx, "compute%s", &ARCH[strlen("sm")]);
        assert_ok(compile(SOURCE, OPTIONS(.arch = ptx)));
        assert_string_equal(tenon_module_describe(module)->arch, ptx);
        assert_fails(tenon_kernel_get(module, "sevem", &seven), TENON_ERROR_NOT_FOUND, "\"seven\"");
    }
    assert_fails(compile(SOURCE, OPTIONS(.arch = IS_CUDA ? "sm_35" : "gfx803")),
                 TENON_ERROR_ARCH_MISMATCH, "does not run on " ARCH);
    assert_ok(tenon_device_close(device));
    fake_teardown(state);
}

static char given_tag[64];
static bool gave_text;
static uint8_t given_code[1 << 14]; /* of an AMD code object, and then zeros */

static void keep_code(const void *image, uint64_t size)
{
    tenon_elf elf;
    tenon_bytes code = {image, 0};
    assert_true(tenon_elf_open(image, size, &elf) &&
                tenon_elf_named_section(&elf, ".text", "", &code));
    assert_in_range(code.size, 1, sizeof given_code);
    memset(given_code, 0, sizeof given_code);
    memcpy(given_code, code.at, code.size);
}

static void note_output(const tenon_compile_job *job, uint32_t output, const void *bytes,
                        uint64_t size)
{
    (void)job;
    if (output == TENON_OUTPUT_TAG)
        snprintf(given_tag, sizeof given_tag, "%.*s", (int)size, (const char *)bytes);
    if (output == TENON_OUTPUT_IMAGE)
        gave_text = memmem(bytes, size, ".entry", strlen(".entry")) && *(const char *)bytes != 0x7f;
    if (output == TENON_OUTPUT_IMAGE && !IS_CUDA)
        keep_code(bytes, size);
}

/* A GPU that the backend's set does not run on cannot be opened, so its compiler is asked directly.
 */
static tenon_status compile_directly(const char *arch, const char *source, bool contract)
{
    selected_device selected;
    fake_reset(ARCH);
    assert_ok(select_device(BACKEND, &selected));
    const tenon_compiler *compiler = (const tenon_compiler *)selected.backend->extension(
        TENON_COMPILER_EXTENSION, TENON_COMPILER_MAJOR);
    const tenon_compile_job job = {.size_bytes = sizeof job,
                                   .device_arch = arch,
                                   .options = (const char *const[]){NULL},
                                   .source = source,
                                   .contract = contract,
                                   .give = note_output};
    assert_ok(compiler->identify(&job));
    return compiler->compile(&job);
}

static tenon_status compile_for(const char *arch)
{
    return compile_directly(arch, "extern \"C\" __global__ void k() {}", false);
}

static bool contraction_changes(const char *expression)
{
    static uint8_t unfused[sizeof given_code];
    char source[128];
    snprintf(source, sizeof source, "extern \"C\" __global__ void k(double *x) { *x = %s; }",
             expression);
    assert_ok(compile_directly(ARCH, source, false));
    memcpy(unfused, given_code, sizeof unfused);
    assert_ok(compile_directly(ARCH, source, true));
    return memcmp(unfused, given_code, sizeof unfused) != 0;
}

static void contraction_leaves_amds_maths_library_alone(void **state)
{
    (void)state;
    if (IS_CUDA)
        skip();
    assert_false(contraction_changes("sin(*x)"));
    assert_true(contraction_changes("x[0] * x[1] + x[2]"));
}

static void a_gpu_newer_than_nvrtc_gets_the_best_that_runs_on_it(void **state)
{
    (void)state;
    if (!IS_CUDA)
        skip();
    assert_ok(compile_for("sm_99"));
    assert_string_equal(given_tag, "sm_90");
    assert_false(gave_text);
    assert_ok(compile_for("sm_990"));
    assert_contains(given_tag, "compute_");
    assert_true(gave_text);
}

static void an_unknown_target_is_an_error(void **state)
{
    (void)state;
    const char *const *unknown = IS_CUDA ? LIST("sm_30") : LIST("gfx9900", "gfx1030:xnack+");
    for (const char *const *arch = unknown; *arch; ++arch)
        assert_fails(compile_for(*arch), TENON_ERROR_UNSUPPORTED, *arch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(a_hit_does_not_load_nvrtc), /* first, while a child can still open a GPU */
        cmocka_unit_test(launches_are_checked_and_reach_the_driver),
        WITH_NEW_CACHE(the_compiler_survives_traps_and_a_small_stack),
        cmocka_unit_test(a_gpu_newer_than_nvrtc_gets_the_best_that_runs_on_it),
        cmocka_unit_test(contraction_leaves_amds_maths_library_alone),
        cmocka_unit_test(an_unknown_target_is_an_error),
    };
    setenv("TENON_PLUGIN_PATH", support_path("lib/tenon"), 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
