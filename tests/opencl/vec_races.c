/* Each family of vec's kernels over a few groups, for Oclgrind to watch. tests/vec checks values.
 */
#include "support/support.h"

#include <tenon/vec.h>

enum {
    COUNT = 531,
    VECTORS = 5
};

static tenon_device *device;
static tenon_stream *stream;
static tenon_buffer xs[VECTORS], y;
static double room[2 * VECTORS];

static tenon_arg result(void)
{
    return tenon_arg_result(y.type, room);
}

static tenon_arg real_result(void)
{
    return tenon_arg_result(y.type == TENON_F32 ? TENON_F32 : TENON_F64, room);
}

static void run_maps(void)
{
    const tenon_arg half = TENON_ARG(0.5);
    const tenon_arg alphas[VECTORS] = {half, half, half, half, half};
    assert_ok(tenon_vec_axpy(stream, y, half, xs[0]));
    assert_ok(tenon_vec_axpbypcz(stream, y, half, xs[0], half, xs[1], half));
    assert_ok(tenon_vec_axpys(stream, y, VECTORS, alphas, xs));
    assert_ok(tenon_vec_reciprocal(stream, y, y));
}

static void run_indexed(void)
{
    int64_t reversed[COUNT], repeated[COUNT];
    for (int i = 0; i < COUNT; ++i) {
        reversed[i] = COUNT - 1 - i;
        repeated[i] = i % 7;
    }
    const tenon_buffer once = support_upload(stream, "once", TENON_I64, COUNT, reversed);
    const tenon_buffer often = support_upload(stream, "often", TENON_I64, COUNT, repeated);
    assert_ok(tenon_vec_gather(stream, y, xs[0], often));
    assert_ok(tenon_vec_scatter(stream, y, once, xs[0]));
    assert_ok(tenon_vec_scatter_add(stream, y, often, xs[0]));
}

static void run_reductions(void)
{
    int64_t index = 0;
    tenon_buffer results;
    assert_ok(tenon_alloc(stream, "results", y.type, VECTORS, &results));
    assert_ok(tenon_vec_sum(stream, y, result()));
    assert_ok(tenon_vec_dot(stream, xs[0], y, result()));
    assert_ok(tenon_vec_dots(stream, VECTORS, xs, y, TENON_ARG(results)));
    assert_ok(tenon_vec_norm(stream, y, TENON_NORM_2, real_result()));
    assert_ok(tenon_vec_norm(stream, y, TENON_NORM_INFINITY, real_result()));
    assert_ok(tenon_vec_axpy_dot(stream, y, TENON_ARG(0.5), xs[0], xs[1], result()));
    assert_ok(tenon_vec_axpy_norm(stream, y, TENON_ARG(0.5), xs[0], real_result()));
    if (y.type == TENON_F32)
        assert_ok(tenon_vec_max(stream, y, result(), TENON_ARG(&index)));
}

static void run_all(tenon_type type)
{
    assert_ok(tenon_alloc_filled(stream, "y", type, COUNT, TENON_ARG(1), &y));
    for (int i = 0; i < VECTORS; ++i)
        assert_ok(tenon_alloc_filled(stream, "x", type, COUNT, TENON_ARG(i + 1), &xs[i]));
    run_maps();
    run_indexed();
    run_reductions();
    assert_ok(tenon_vec_set_mode(device, TENON_VEC_REPRODUCIBLE));
    assert_ok(tenon_vec_dot(stream, xs[0], y, result()));
    assert_ok(tenon_vec_set_mode(device, TENON_VEC_FAST));
    assert_ok(tenon_sync(stream));
}

static void real_kernels_run(void **state)
{
    (void)state;
    run_all(TENON_F32);
}

static void complex_kernels_run(void **state)
{
    (void)state;
    run_all(TENON_C128);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(real_kernels_run),
                                       cmocka_unit_test(complex_kernels_run)};
    device = support_open();
    stream = tenon_device_stream(device);
    return cmocka_run_group_tests(tests, NULL, NULL) | (int)tenon_device_close(device);
}
