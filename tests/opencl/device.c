/* What is particular to the opencl backend, on a real driver. Arguments: "small" suits a simulator,
 * and "racy" only launches a kernel that lacks a barrier. */
#include "support/support.h"
#include "wide.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 64,
    MOST_GROUPS = 700,
    MOST = MOST_GROUPS * WIDTH,
    THREADS = 4
};

static tenon_device *device;
static tenon_stream *stream;
static tenon_module *module;
static int64_t groups = MOST_GROUPS;
static int additions = 50;
static int32_t numbers[MOST];

static tenon_buffer slice_of(tenon_buffer whole, int64_t first, int64_t count)
{
    tenon_buffer slice;
    assert_ok(tenon_buffer_slice(whole, first, count, &slice));
    return slice;
}

/* A slice at an odd offset that holds 5, 6, 7, ... */
static tenon_buffer upload_counting(int64_t n)
{
    for (int64_t i = 0; i < n; ++i)
        numbers[i] = (int32_t)i + 5;
    tenon_buffer whole;
    assert_ok(tenon_alloc(stream, "x", TENON_I32, n + 3, &whole));
    const tenon_buffer x = slice_of(whole, 3, n);
    assert_ok(tenon_upload(stream, x, numbers, (size_t)n * sizeof *numbers));
    return x;
}

static void download_numbers(tenon_buffer from)
{
    assert_ok(tenon_download(stream, numbers, from, (size_t)from.count * sizeof *numbers));
}

static void slices_of_one_buffer_start_at_any_byte(void **state)
{
    (void)state;
    uint8_t bytes[12] = {0, 10, 20, 30};
    const tenon_buffer all = support_upload(stream, "bytes", TENON_U8, 12, bytes);
    tenon_kernel *add = support_kernel(module, "add_bytes");
    assert_ok(
        TENON_LAUNCH(stream, add, tenon_items(3), 3, 1, slice_of(all, 1, 3), slice_of(all, 5, 3)));
    assert_ok(
        TENON_LAUNCH(stream, add, tenon_items(2), 2, -1, slice_of(all, 2, 2), slice_of(all, 9, 2)));
    assert_ok(tenon_download(stream, bytes, all, sizeof bytes));
    const uint8_t expected[12] = {0, 10, 20, 30, 0, 11, 21, 31, 0, 19, 29, 0};
    assert_memory_equal(bytes, expected, sizeof bytes);
}

static void each_of_hundreds_of_groups_has_its_own_shared_arrays(void **state)
{
    (void)state;
    const tenon_buffer x = upload_counting(groups * WIDTH);
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "reverse"), tenon_groups(groups, WIDTH),
                           groups, 7, x));
    download_numbers(x);
    for (int64_t i = 0; i < x.count; ++i)
        assert_int_equal(numbers[i], (i ^ (WIDTH - 1)) + 5 + 7 + 2 * WIDTH * sizeof(int64_t));
}

/* Some items have no index, and so leave the item loops by another branch than the rest. */
static void groups_may_branch_round_item_loops_and_barriers(void **state)
{
    (void)state;
    const int64_t rows = 5, columns = 7, used = rows * columns;
    const tenon_buffer x = upload_counting(groups * WIDTH);
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "branches"), tenon_groups(2, WIDTH),
                           groups, rows, columns, x));
    download_numbers(x);
    for (int64_t at = 0; at < x.count; ++at) {
        const int64_t i = at % WIDTH, old = at + 5, first = old - i;
        const int64_t by_branch[] = {-old, first + used - 1 - i, old + first + i % columns};
        assert_int_equal(numbers[at], i < used ? by_branch[at / WIDTH % 3] : old);
    }
}

static void check_summary(tenon_range range, int64_t n)
{
    const tenon_buffer x = upload_counting(n);
    int64_t sum = -1;
    int32_t least = -1;
    wide counts;
    tenon_buffer histogram;
    assert_ok(tenon_alloc(stream, "histogram", TENON_STRUCT(wide), 1, &histogram));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "summarize"), range, n, x, &sum, &least,
                           histogram));
    assert_ok(tenon_download(stream, &counts, histogram, sizeof counts));
    download_numbers(x);

    wide expected = {{0}};
    for (int64_t i = 0; i < n; ++i) {
        ++expected.count[(i + 5) % WIDE_COUNT];
        assert_int_equal(numbers[i], i + 6);
    }
    assert_int_equal(sum, n * (n + 9) / 2);
    assert_int_equal(least, n > 0 ? 5 : INT32_MAX);
    assert_memory_equal(&counts, &expected, sizeof counts);
}

static void reductions_are_right_for_one_group_and_many_and_loop_once(void **state)
{
    (void)state;
    check_summary(tenon_groups(groups, 35), groups * WIDTH - 1);
    if (groups < MOST_GROUPS)
        return;
    check_summary(tenon_items(0), 0);
    check_summary(tenon_items(100), 100);
    check_summary(tenon_items(3001), 3001);
}

static void atomics_lose_no_update(void **state)
{
    (void)state;
    const int64_t n = groups * WIDTH;
    float single = 0;
    double twice = 0;
    int64_t most = 0;
    const tenon_buffer floats = support_upload(stream, "floats", TENON_F32, 1, &single);
    const tenon_buffer doubles = support_upload(stream, "doubles", TENON_F64, 1, &twice);
    const tenon_buffer integers = support_upload(stream, "integers", TENON_I64, 1, &most);
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "accumulate"), tenon_items(n), n, floats,
                           doubles, integers));
    assert_ok(tenon_download(stream, &single, floats, sizeof single));
    assert_ok(tenon_download(stream, &twice, doubles, sizeof twice));
    assert_ok(tenon_download(stream, &most, integers, sizeof most));
    assert_true(single == (float)n && twice == (double)n / 2);
    assert_int_equal(most, (n - 1) << 32);
}

static void names_and_tables_that_c_allows_are_allowed(void **state)
{
    (void)state;
    float roots[2] = {0};
    const tenon_buffer x = support_upload(stream, "x", TENON_F32, 2, roots);
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "everyday_c"), tenon_items(2), 0.5F, x));
    assert_ok(tenon_download(stream, roots, x, sizeof roots));
    assert_true(roots[0] == 1 && roots[1] == 2);
}

static void without_contraction_each_operation_rounds(void **state)
{
    (void)state;
    float found[2] = {1, 1};
    const float a = 1 + 0x1p-13F; /* a * a is 1 + 2^-12 + 2^-26, and the last term rounds away */
    const tenon_buffer x = support_upload(stream, "x", TENON_F32, 2, found);
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "multiply_add"), tenon_items(1), a, a,
                           -(1 + 0x1p-12F), x));
    assert_ok(tenon_download(stream, found, x, sizeof found));
    assert_true(found[0] == 0);
    assert_true(found[1] == a / 3);
}

static void each_item_has_its_own_copy_of_a_struct_argument(void **state)
{
    (void)state;
    const tenon_buffer x = upload_counting(WIDTH);
    const tn_c64 z = {1, 3};
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "double_argument"), tenon_items(WIDTH),
                           WIDTH, z, x));
    download_numbers(x);
    for (int i = 0; i < WIDTH; ++i)
        assert_int_equal(numbers[i], 6);
}

static void a_native_source_replaces_a_kernel(void **state)
{
    (void)state;
    const tenon_buffer x = upload_counting(8);
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "replaced"), tenon_items(8), 8, x));
    download_numbers(x);
    const int32_t expected[] = {1, 1, 1, 2, 1, 2, 2, 3};
    assert_memory_equal(numbers, expected, sizeof expected);
}

static void an_image_without_fp64_refuses_each_double_kernel_by_name(void **state)
{
    (void)state;
    tenon_module *single = support_load(device, "opencl-single");
    static const char *const refused[] = {"in_helper", "in_struct", "in_complex"};
    for (size_t i = 0; i < COUNT_OF(refused); ++i) {
        tenon_kernel *kernel = NULL;
        assert_fails(tenon_kernel_get(single, refused[i], &kernel), TENON_ERROR_UNSUPPORTED,
                     refused[i], "double precision");
    }
    float value = 3;
    const tenon_buffer x = support_upload(stream, "x", TENON_F32, 1, &value);
    assert_ok(TENON_LAUNCH(stream, support_kernel(single, "in_float"), tenon_items(1), x));
    assert_ok(tenon_download(stream, &value, x, sizeof value));
    assert_true(value == 1.5F);
}

typedef struct adder {
    tenon_stream *stream;
    tenon_kernel *kernel;
    tenon_buffer zero, sum;
    int step;
    tenon_status status;
} adder;

static void *add_repeatedly(void *argument)
{
    adder *it = argument;
    for (int i = 0; i < additions && !it->status; ++i)
        it->status =
            TENON_LAUNCH(it->stream, it->kernel, tenon_items(1), 1, it->step, it->zero, it->sum);
    return NULL;
}

static void threads_that_share_a_kernel_keep_their_own_arguments(void **state)
{
    (void)state;
    adder adders[THREADS];
    pthread_t threads[THREADS];
    for (int t = 0; t < THREADS; ++t) {
        adders[t] = (adder){.kernel = support_kernel(module, "add_bytes"), .step = t + 1};
        assert_ok(tenon_stream_create(device, &adders[t].stream));
        adders[t].zero = support_upload(adders[t].stream, "zero", TENON_U8, 1, "");
        adders[t].sum = support_upload(adders[t].stream, "sum", TENON_U8, 1, "");
    }
    for (int t = 0; t < THREADS; ++t)
        assert_int_equal(pthread_create(&threads[t], NULL, add_repeatedly, &adders[t]), 0);
    for (int t = 0; t < THREADS; ++t) {
        uint8_t sum = 0;
        assert_int_equal(pthread_join(threads[t], NULL), 0);
        assert_ok(adders[t].status);
        assert_ok(tenon_download(adders[t].stream, &sum, adders[t].sum, 1));
        assert_int_equal(sum, additions * (t + 1));
    }
}

static void an_event_orders_two_streams_and_times_the_work(void **state)
{
    (void)state;
    tenon_stream *other = NULL;
    tenon_event *start = NULL;
    tenon_event *end = NULL;
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(tenon_event_create(device, &start));
    assert_ok(tenon_event_create(device, &end));
    const tenon_buffer x = upload_counting(groups * WIDTH);
    assert_ok(tenon_event_record(stream, start));
    for (int i = 0; i < 4; ++i)
        assert_ok(TENON_LAUNCH(stream, support_kernel(module, "reverse"),
                               tenon_groups(groups, WIDTH), groups, 0, x));
    assert_ok(tenon_event_record(stream, end));
    assert_ok(tenon_stream_wait(other, end));
    assert_ok(tenon_download(other, numbers, x, (size_t)x.count * sizeof *numbers));
    assert_int_equal(numbers[x.count - 1], x.count + 4 + 4 * 2 * WIDTH * sizeof(int64_t));
    double seconds = 0;
    assert_ok(tenon_event_elapsed(start, end, &seconds));
    assert_true(seconds > 0);
}

static void a_kernel_without_its_barrier_launches(void **state)
{
    (void)state;
    const tenon_buffer x = upload_counting(WIDTH);
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "racy"), tenon_groups(1, WIDTH), 1, x));
    assert_ok(tenon_sync(stream));
}

static int load_module(void **state)
{
    (void)state;
    stream = tenon_device_stream(device);
    module = support_load(device, "opencl-test");
    return 0;
}

int main(int count, char **arguments)
{
    const struct CMUnitTest racy[] = {cmocka_unit_test(a_kernel_without_its_barrier_launches)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slices_of_one_buffer_start_at_any_byte),
        cmocka_unit_test(each_of_hundreds_of_groups_has_its_own_shared_arrays),
        cmocka_unit_test(groups_may_branch_round_item_loops_and_barriers),
        cmocka_unit_test(reductions_are_right_for_one_group_and_many_and_loop_once),
        cmocka_unit_test(atomics_lose_no_update),
        cmocka_unit_test(names_and_tables_that_c_allows_are_allowed),
        cmocka_unit_test(without_contraction_each_operation_rounds),
        cmocka_unit_test(each_item_has_its_own_copy_of_a_struct_argument),
        cmocka_unit_test(a_native_source_replaces_a_kernel),
        cmocka_unit_test(an_image_without_fp64_refuses_each_double_kernel_by_name),
        cmocka_unit_test(threads_that_share_a_kernel_keep_their_own_arguments),
        cmocka_unit_test(an_event_orders_two_streams_and_times_the_work),
    };
    const char *mode = count > 1 ? arguments[1] : "";
    if (strcmp(mode, "small") == 0) {
        groups = 5;
        additions = 2;
    }
    (void)setenv("TENON_BACKEND", "opencl", 1);
    device = support_open();
    const int failed = strcmp(mode, "racy") == 0 ? cmocka_run_group_tests(racy, load_module, NULL)
                                                 : cmocka_run_group_tests(tests, load_module, NULL);
    return tenon_device_close(device) || failed;
}
