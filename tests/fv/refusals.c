/* Wrong batches, handles and specialisations are refused by name. */
#include "suite.h"

#include <fenv.h>
#include <math.h>

#define INVALID TENON_ERROR_INVALID_ARGUMENT

static const tenon_fv_method soa = {.layout = TENON_FV_SOA};
static trial two;
static placed buffers;

static int place_two(void **state)
{
    (void)state;
    two = trial_make(euler_2d, &physics_euler, TENON_FV_SOA, 2, 1);
    buffers = trial_place(&two, stream);
    return 0;
}

static int unplace_two(void **state)
{
    (void)state;
    trial_unplace(stream, &buffers);
    trial_free(&two);
    return 0;
}

static tenon_status step_with(size_t member, tenon_buffer replacement)
{
    tenon_fv_batch batch = buffers.batch;
    *(tenon_buffer *)((char *)&batch + member) = replacement;
    return tenon_fv_step(stream, euler_2d, soa, &batch);
}

#define STEP_WITH(member, replacement) step_with(offsetof(tenon_fv_batch, member), replacement)

static void buffers_of_the_wrong_type_or_extent_are_refused(void **state)
{
    (void)state;
    tenon_buffer other;
    assert_fails(STEP_WITH(inputs, buffers.batch.outputs), INVALID, "\"inputs\"", "2048", "1296");
    assert_fails(STEP_WITH(outputs, buffers.whole.outputs), INVALID, "\"outputs\"", "2054", "1024");
    assert_fails(STEP_WITH(speeds, (tenon_buffer){0}), INVALID, "\"speeds\"", "null");
    assert_fails(STEP_WITH(patches, buffers.batch.speeds), INVALID, "double", "tenon_fv_patch");
    assert_ok(tenon_buffer_view(buffers.batch.inputs, TENON_F32, &other));
    assert_fails(STEP_WITH(inputs, other), INVALID, "\"inputs\"", "float", "double");
    assert_fails(tenon_fv_step(stream, euler_2d, soa, NULL), INVALID, "null");
}

static void results_that_overlap_another_buffer_are_refused(void **state)
{
    (void)state;
    tenon_buffer inside;
    assert_ok(tenon_buffer_slice(buffers.batch.inputs, 5, 2048, &inside));
    assert_fails(STEP_WITH(outputs, inside), INVALID, "\"outputs\" overlaps its \"inputs\"");
    assert_ok(tenon_buffer_slice(buffers.whole.outputs, 2, 2, &inside));
    assert_fails(STEP_WITH(speeds, inside), INVALID, "\"speeds\" overlaps its \"outputs\"");
}

static void a_freed_buffer_is_refused_before_any_step_writes(void **state)
{
    (void)state;
    const tenon_fv_method batched = {.layout = TENON_FV_SOA, .realisation = TENON_FV_BATCHED};
    tenon_fv_batch batch = buffers.batch;
    double outputs[2048];
    assert_ok(tenon_fill(stream, batch.outputs, TENON_ARG(5)));
    assert_ok(tenon_alloc(stream, "gone", TENON_F64, 2, &batch.speeds));
    assert_ok(tenon_free(stream, batch.speeds));
    assert_fails(tenon_fv_step(stream, euler_2d, batched, &batch), TENON_ERROR_SIGNATURE, "speeds");
    assert_ok(tenon_download(stream, outputs, batch.outputs, sizeof outputs));
    assert_true(outputs[0] == 5 && outputs[2047] == 5);
}

static void unknown_methods_are_refused(void **state)
{
    (void)state;
    const tenon_fv_batch *batch = &buffers.batch;
    assert_fails(tenon_fv_step(stream, euler_2d, (tenon_fv_method){0}, batch), INVALID,
                 "layout is 0");
    assert_fails(tenon_fv_step(stream, euler_2d, (tenon_fv_method){1, 7, 0, 0}, batch), INVALID,
                 "temporaries is 7");
    assert_fails(tenon_fv_step_host(euler_2d, (tenon_fv_method){1, 1, 9, 0}, NULL, 0), INVALID,
                 "realisation 9");
}

static void a_refused_step_spoils_the_recording(void **state)
{
    (void)state;
    const struct {
        tenon_fv fv;
        tenon_fv_method method;
        const char *message;
    } wrong[] = {{euler_2d, {0}, "layout is 0"}, {{0}, soa, "specialisation is null"}};
    for (size_t w = 0; w < COUNT_OF(wrong); ++w) {
        tenon_graph *graph;
        assert_ok(tenon_graph_begin(stream));
        assert_fails(tenon_fv_step(stream, wrong[w].fv, wrong[w].method, &buffers.batch), INVALID,
                     wrong[w].message);
        assert_fails(tenon_graph_end(stream, &graph), INVALID, wrong[w].message);
    }
}

static void wrong_host_patches_are_refused_by_index(void **state)
{
    (void)state;
    static double outputs[2][1024];
    const tenon_fv_host_patch good = {two.patches[0], two.inputs, outputs[1],
                                      1296 * 8,       1024 * 8,   0};
    tenon_fv_host_patch patches[2] = {good, good};
    patches[0].output = outputs[0];
    const struct {
        tenon_fv_host_patch patch;
        const char *message;
    } wrong[] = {
        {{good.patch, two.inputs, outputs[1], 1296, 8192, 0}, "input of patch 1 has 1296 bytes"},
        {{good.patch, two.inputs, NULL, 10368, 8192, 0}, "output of patch 1 is null"},
        {{good.patch, two.inputs, outputs[0] + 1023, 10368, 8192, 0}, "the output of patch 0"},
        {{good.patch, two.inputs, two.inputs + 1295, 10368, 8192, 0}, "overlaps the input"},
        {{{.size = {1, 0}}, two.inputs, outputs[1], 10368, 8192, 0}, "size 0 along axis 1"},
        {{{.size = {1, 1}, .time_step = NAN}, two.inputs, outputs[1], 10368, 8192, 0}, "step nan"},
    };
    for (size_t w = 0; w < COUNT_OF(wrong); ++w) {
        patches[1] = wrong[w].patch;
        assert_fails(tenon_fv_step_host(euler_2d, soa, patches, 2), INVALID, wrong[w].message);
    }
    assert_true(outputs[0][0] == 0);
    assert_fails(tenon_fv_step_host(euler_2d, soa, patches, -1), INVALID, "-1 patches");
    assert_fails(tenon_fv_step_host(euler_2d, soa, NULL, 1), INVALID, "null");

    /* Inputs may be shared. */
    patches[1] = good;
    assert_ok(tenon_fv_step_host(euler_2d, soa, patches, 2));
    assert_memory_equal(outputs[0], outputs[1], sizeof outputs[0]);
}

static void a_host_patch_that_float_cannot_describe_is_refused(void **state)
{
    (void)state;
    static float input[6 * 6 * 4], output[4 * 4 * 4];
    const tenon_fv fv = compiled("#include <tenon/fv/euler.h>", "TN_FV_DIMENSIONS=2",
                                 "TN_FV_CELLS=4", "TN_FV_REAL=float");
    const struct {
        tenon_fv_patch patch;
        const char *message;
    } wrong[] = {
        {{.size = {1, 1e-60}}, "size 1e-60 along axis 1"},
        {{.size = {1e60, 1}}, "size 1e+60 along axis 0"},
        {{.size = {1, 1}, .centre = {-1e60}}, "centre -1e+60"},
        {{.size = {1, 1}, .time = 1e60}, "time 1e+60"},
    };
    /* Rounded upward, 1e-60 would be positive and -1e60 finite; and 1e60 would trap. */
    assert_int_equal(fesetround(FE_UPWARD), 0);
    (void)feenableexcept(FE_OVERFLOW);
    for (size_t w = 0; w < COUNT_OF(wrong); ++w) {
        tenon_fv_host_patch patch = {wrong[w].patch, input, output, sizeof input, sizeof output, 0};
        assert_fails(tenon_fv_step_host(fv, soa, &patch, 1), INVALID, wrong[w].message, "float");
    }
    assert_int_equal(fegetround(), FE_UPWARD);
    assert_int_equal(fesetenv(FE_DFL_ENV), 0);
    assert_ok(tenon_fv_destroy(fv));
}

static void null_missing_and_destroyed_specialisations_are_refused(void **state)
{
    (void)state;
    tenon_fv fv, successor;
    assert_fails(tenon_fv_step(stream, (tenon_fv){0}, soa, &buffers.batch), INVALID, "null");
    assert_fails(tenon_fv_create(device, NULL, "euler_2d", NULL), INVALID, "null");
    assert_fails(tenon_fv_create(device, NULL, "euler_4d", &fv), TENON_ERROR_NOT_FOUND,
                 "no fv specialisation named \"euler_4d\"");
    assert_null(tenon_fv_describe(fv));
    assert_ok(tenon_fv_destroy(fv));

    assert_ok(tenon_fv_create(device, NULL, "euler_2d", &fv));
    assert_ok(tenon_fv_destroy(fv));
    assert_ok(tenon_fv_create(device, NULL, "euler_2d", &successor));
    assert_fails(tenon_fv_step(stream, fv, soa, &buffers.batch), TENON_ERROR_STALE_HANDLE,
                 "destroyed");
    assert_fails(tenon_fv_destroy(fv), TENON_ERROR_STALE_HANDLE, "destroyed");
    assert_null(tenon_fv_describe(fv));
    assert_ok(tenon_fv_destroy(successor));
}

static void impossible_settings_do_not_compile(void **state)
{
    (void)state;
    static const struct {
        const char *defines[4], *message;
    } wrong[] = {
        {{"TN_FV_DIMENSIONS=4", "TN_FV_CELLS=4"}, "TN_FV_DIMENSIONS as 2 or 3"},
        {{"TN_FV_DIMENSIONS=2"}, "define TN_FV_CELLS"},
        {{"TN_FV_DIMENSIONS=2", "TN_FV_CELLS=4", "TN_FV_HALO=0"}, "TN_FV_HALO must be"},
        {{"TN_FV_DIMENSIONS=2", "TN_FV_CELLS=4", "TN_FV_REAL=int"}, "float or double"},
        {{"TN_FV_DIMENSIONS=3", "TN_FV_CELLS=1000"}, "too large"},
    };
    tenon_fv fv;
    for (size_t w = 0; w < COUNT_OF(wrong); ++w)
        assert_fails(tenon_fv_compile(device, "#include <tenon/fv/euler.h>", wrong[w].defines, &fv),
                     TENON_ERROR_COMPILE, wrong[w].message);
}

static void a_specialisation_from_another_version_is_refused(void **state)
{
    (void)state;
    tenon_fv fv;
    assert_fails(tenon_fv_compile(device,
                                  "#include <tenon/kernel.h>\n"
                                  "TN_KERNEL(fv_describe, (TN_GLOBAL int32_t *words))\n"
                                  "{ TN_FOR(i, 1) words[i] = 99; }\n",
                                  NULL, &fv),
                 TENON_ERROR_VERSION, "version 99", "rebuild");
}

int test_refusals(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_of_the_wrong_type_or_extent_are_refused),
        cmocka_unit_test(results_that_overlap_another_buffer_are_refused),
        cmocka_unit_test(a_freed_buffer_is_refused_before_any_step_writes),
        cmocka_unit_test(unknown_methods_are_refused),
        cmocka_unit_test(a_refused_step_spoils_the_recording),
        cmocka_unit_test(wrong_host_patches_are_refused_by_index),
        cmocka_unit_test(a_host_patch_that_float_cannot_describe_is_refused),
        cmocka_unit_test(null_missing_and_destroyed_specialisations_are_refused),
        cmocka_unit_test(impossible_settings_do_not_compile),
        cmocka_unit_test(a_specialisation_from_another_version_is_refused),
    };
    return cmocka_run_group_tests_name("refusals", tests, place_two, unplace_two);
}
