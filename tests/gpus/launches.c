/* What a launch of a plain entry hands to the driver. See also variants.c. */
#include "fixture.h"

#include <stdlib.h>

static void arguments_arrive_in_the_kernels_layout(void **state)
{
    (void)state;
    tenon_device *device = open_gpu(1);
    tenon_stream *stream = tenon_device_stream(device);
    tenon_buffer all = support_upload(stream, "y", TENON_F64, 3, (double[]){10, 11, 12}), y;
    assert_ok(tenon_buffer_slice(all, 2, 1, &y));
    assert_ok(TENON_LAUNCH(stream, mixed_kernel(device), tenon_items(1), -3, 1, y, 0.5));

    const fake_launch *launch = fake_last_launch();
    struct {
        int8_t small;
        int64_t n;
        const double *y;
        float last;
    } seen;
    memcpy(&seen, launch->arguments, sizeof seen);
    assert_string_equal(launch->symbol, "tn_kernel_mixed");
    assert_int_equal(launch->gpu, 1);
    assert_int_equal(launch->argument_bytes, 28);
    assert_true(seen.small == -3 && seen.n == 1 && *seen.y == 12 && seen.last == 0.5F);
    assert_ok(tenon_device_close(device));
}

static void expect_geometry(tenon_range range, uint32_t groups, uint32_t group_size)
{
    tenon_device *device = open_gpu(0);
    tenon_stream *stream = tenon_device_stream(device);
    tenon_buffer y;
    assert_ok(tenon_alloc(stream, "y", TENON_F64, 1, &y));
    assert_ok(TENON_LAUNCH(stream, mixed_kernel(device), range, 0, 0, y, 0));
    assert_ok(tenon_device_close(device));
    assert_int_equal(fake_last_launch()->groups, groups);
    assert_int_equal(fake_last_launch()->group_size, group_size);
}

static void each_index_gets_a_thread_in_groups_of_256(void **state)
{
    (void)state;
    expect_geometry(tenon_items(1000000), 3907, 256);
    expect_geometry(tenon_groups(7, 100), 7, 100);
}

static void groups_are_no_larger_than_the_kernel_allows(void **state)
{
    (void)state;
    expect_geometry(tenon_groups(7, 5000), 7, 1024);
    fake_state()->max_group_size = 128;
    expect_geometry(tenon_items(1280), 10, 128);
    expect_geometry(tenon_groups(7, 256), 7, 128);
}

/* CUDA counts up to 2^31 - 1 groups; HIP counts up to 2^32 - 1 threads. */
static void a_huge_range_stays_within_the_grids_limit(void **state)
{
    (void)state;
    expect_geometry(tenon_items((int64_t)1 << 45), IS_CUDA ? 0x7fffffff : 0xffffff, 256);
    expect_geometry(tenon_groups((int64_t)1 << 33, 1024), IS_CUDA ? 0x7fffffff : 0x3fffff, 1024);
    expect_geometry(tenon_groups((int64_t)1 << 33, 1), 0x7fffffff, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_MACHINE(arguments_arrive_in_the_kernels_layout),
        ON_FAKE_MACHINE(each_index_gets_a_thread_in_groups_of_256),
        ON_FAKE_MACHINE(groups_are_no_larger_than_the_kernel_allows),
        ON_FAKE_MACHINE(a_huge_range_stays_within_the_grids_limit),
    };
    (void)setenv("TENON_VARIANTS", "never", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
