/* fv marks its read of a halo's corners, and no more: a face that is not filled is reported. */
#include "fixture.h"

#include <tenon/failure.h>
#include <tenon/fv.h>

/* Steps one patch of Euler's equations, with the corners and `unfilled` more cells of its halo's
 * first row unwritten. */
static tenon_status step(uint32_t realisation, int64_t unfilled)
{
    tenon_stream *stream = fixture_stream();
    tenon_fv fv;
    tenon_fv_batch batch;
    assert_ok(tenon_fv_create(device, NULL, "euler_2d", &fv));
    const tenon_fv_info *info = tenon_fv_describe(fv);
    const tenon_fv_patch patch = {.size = {1, 1, 1}, .time_step = 1e-3};
    const int64_t edge = info->cells + 2, values = info->unknowns;
    batch.patches = support_upload(stream, "patches", info->patch_type, 1, &patch);
    assert_ok(tenon_alloc(stream, "inputs", TENON_F64, info->input_values, &batch.inputs));
    assert_ok(tenon_alloc(stream, "outputs", TENON_F64, info->output_values, &batch.outputs));
    assert_ok(tenon_alloc(stream, "speeds", TENON_F64, 1, &batch.speeds));
    for (int64_t row = 0; row < edge; ++row) {
        const int64_t begin = row == 0 ? 1 + unfilled : row == edge - 1;
        const int64_t end = row == 0 || row == edge - 1 ? edge - 1 : edge;
        const tenon_buffer cells =
            fixture_slice(batch.inputs, (row * edge + begin) * values, (end - begin) * values);
        assert_ok(tenon_fill(stream, cells, TENON_ARG(1.0)));
    }
    const tenon_fv_method method = {.layout = TENON_FV_AOS, .realisation = realisation};
    tenon_failure first = tenon_failure_begin(tenon_fv_step(stream, fv, method, &batch));
    (void)tenon_fv_destroy(fv);
    return tenon_failure_end(&first);
}

static void corners_may_be_unwritten_and_faces_may_not(void **state)
{
    (void)state;
    for (uint32_t each = TENON_FV_PATCHWISE; each <= TENON_FV_TASK_GRAPH; ++each) {
        assert_ok(step(each, 0));
        assert_reported(step(each, 1), "inputs[4], which nothing has written");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corners_may_be_unwritten_and_faces_may_not)};
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
