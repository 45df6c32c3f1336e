/* How the cpu backend uses threads and memory, as an application sees it. */
#include "support/support.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum {
    THREADS = 3,
    MANY = 300007,
    HEAVY_ROUNDS = 200000
};

static tenon_device *device;
static tenon_stream *stream;
static tenon_module *module;

static int32_t visits[MANY];
static uint64_t threads[MANY];
static float values[MANY];

/* Checks that each index was visited once, and gives the runs of indices that one thread took. */
static int visit(tenon_range range, int64_t n, int64_t rounds)
{
    memset(visits, 0, sizeof visits);
    const tenon_buffer counts = support_upload(stream, "visits", TENON_I32, n, visits);
    const tenon_buffer visitors = support_upload(stream, "threads", TENON_U64, n, threads);
    assert_ok(
        TENON_LAUNCH(stream, support_kernel(module, "visit"), range, n, rounds, counts, visitors));
    assert_ok(tenon_download(stream, visits, counts, (size_t)n * sizeof *visits));
    assert_ok(tenon_download(stream, threads, visitors, (size_t)n * sizeof *threads));
    assert_ok(tenon_free(stream, counts));
    assert_ok(tenon_free(stream, visitors));
    int runs = 0;
    for (int64_t i = 0; i < n; ++i) {
        assert_int_equal(visits[i], 1);
        runs += i == 0 || threads[i] != threads[i - 1];
    }
    return runs;
}

static void each_index_is_visited_once_whatever_the_range(void **state)
{
    (void)state;
    static const int64_t sizes[] = {1, 2, 3, 63, 64, 65, 1000, 4097, MANY};
    for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
        visit(tenon_items(sizes[i]), sizes[i], 0);
        visit(tenon_items(7), sizes[i], 0);
        visit(tenon_items(INT64_MAX), sizes[i], 0);
        visit(tenon_groups(INT64_MAX, INT64_MAX), sizes[i], 0);
    }
}

static void one_item_runs_on_the_calling_thread(void **state)
{
    (void)state;
    visit(tenon_items(THREADS), THREADS, HEAVY_ROUNDS);
    assert_int_equal(visit(tenon_items(THREADS), THREADS, HEAVY_ROUNDS), THREADS);
    const uint64_t leader_of_the_team = threads[0];
    assert_int_equal(visit(tenon_items(1), 100, 0), 1);
    assert_int_equal(threads[0], leader_of_the_team);
}

static void a_few_heavy_groups_are_shared(void **state)
{
    (void)state;
    visit(tenon_groups(6, 1), 6, HEAVY_ROUNDS);
    assert_int_equal(visit(tenon_groups(6, 1), 6, HEAVY_ROUNDS), THREADS);
}

static void a_kernel_that_turns_heavy_is_shared_at_once(void **state)
{
    (void)state;
    for (int i = 0; i < 5; ++i)
        visit(tenon_items(64), 64, 0);
    assert_int_equal(visit(tenon_items(64), 64, HEAVY_ROUNDS), THREADS);
}

static tenon_buffer upload_noise(double *exact_sum)
{
    uint64_t seed = 7;
    *exact_sum = 0;
    for (int i = 0; i < MANY; ++i) {
        values[i] = (float)support_uniform(&seed);
        *exact_sum += values[i];
    }
    return support_upload(stream, "x", TENON_F32, MANY, values);
}

static void a_sum_has_the_same_bits_with_any_number_of_threads(void **state)
{
    (void)state;
    double exact = 0;
    const tenon_buffer x = upload_noise(&exact);
    tenon_kernel *total = support_kernel(module, "total");
    static const int teams[] = {1, 2, 5, 7, 70, THREADS};
    float sums[COUNT_OF(teams)];
    for (size_t i = 0; i < COUNT_OF(teams); ++i) {
        omp_set_num_threads(teams[i]);
        assert_ok(TENON_LAUNCH(stream, total, tenon_items(MANY), MANY, x, &sums[i]));
        assert_memory_equal(&sums[i], &sums[0], sizeof *sums);
    }
    assert_true(fabs(sums[0] - exact) < 0.01);
}

static void launches_work_from_inside_the_callers_parallel_region(void **state)
{
    (void)state;
    double exact = 0;
    const tenon_buffer x = upload_noise(&exact);
    tenon_kernel *total = support_kernel(module, "total");
    float alone = 0;
    assert_ok(TENON_LAUNCH(stream, total, tenon_items(MANY), MANY, x, &alone));
    for (int levels = 1; levels <= 2; ++levels) {
        omp_set_max_active_levels(levels);
        int right = 0;
#pragma omp parallel reduction(+ : right)
        {
            tenon_stream *own = NULL;
            float sum = 0;
            right += !tenon_stream_create(device, &own) &&
                     !TENON_LAUNCH(own, total, tenon_items(MANY), MANY, x, &sum) && sum == alone &&
                     !tenon_stream_destroy(own);
        }
        assert_int_equal(right, THREADS);
    }
}

static void set_modes(int rounding, bool flush)
{
    (void)fesetround(rounding);
#ifdef __x86_64__
    _MM_SET_FLUSH_ZERO_MODE(flush ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
#endif
    (void)flush;
}

static void set_modes_of_the_team(int rounding, bool flush)
{
    /* Some runtimes undo what the caller sets inside a region. */
    set_modes(rounding, flush);
#pragma omp parallel
    set_modes(rounding, flush);
}

static void the_threads_floating_point_modes_change_no_result(void **state)
{
    (void)state;
    for (int i = 0; i < MANY; ++i)
        values[i] = i % 2 ? FLT_MIN : 1;
    const tenon_buffer x = support_upload(stream, "x", TENON_F32, MANY, values);
    tenon_kernel *divide = support_kernel(module, "divide");

    set_modes_of_the_team(FE_DOWNWARD, true);
    const tenon_status status = TENON_LAUNCH(stream, divide, tenon_items(MANY), MANY, 3.0F, x);
    volatile float third = 1;
    third /= 3;
    set_modes_of_the_team(FE_TONEAREST, false);

    assert_ok(status);
    assert_true(third == 0x1.555554p-2F); /* the caller has its own mode back */
    assert_ok(tenon_download(stream, values, x, sizeof values));
    for (int i = 0; i < MANY; ++i)
        assert_true(values[i] == (i % 2 ? 0x2aaaabp-149F : 0x1.555556p-2F));
}

static void a_large_copy_of_an_odd_size_moves_every_byte(void **state)
{
    (void)state;
    enum {
        BYTES = (5 << 20) + 13
    };
    static uint8_t sent[BYTES];
    static uint8_t received[BYTES];
    uint64_t seed = 1;
    for (int i = 0; i < BYTES; ++i)
        sent[i] = (uint8_t)(support_random(&seed) | 1);
    const tenon_buffer from = support_upload(stream, "from", TENON_U8, BYTES, sent);
    const tenon_buffer to = support_upload(stream, "to", TENON_U8, BYTES, received);
    assert_ok(tenon_copy(stream, to, from));
    assert_ok(tenon_download(stream, received, to, BYTES));
    assert_int_equal(memcmp(sent, received, BYTES), 0);
}

static int open_device(void **state)
{
    (void)state;
    omp_set_dynamic(0);
    omp_set_num_threads(THREADS);
    assert_ok(tenon_device_open("cpu", &device));
    stream = tenon_device_stream(device);
    module = support_load(device, "cpu-test");
    return 0;
}

static int close_device(void **state)
{
    (void)state;
    return (int)tenon_device_close(device);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_index_is_visited_once_whatever_the_range),
        cmocka_unit_test(one_item_runs_on_the_calling_thread),
        cmocka_unit_test(a_few_heavy_groups_are_shared),
        cmocka_unit_test(a_kernel_that_turns_heavy_is_shared_at_once),
        cmocka_unit_test(a_sum_has_the_same_bits_with_any_number_of_threads),
        cmocka_unit_test(launches_work_from_inside_the_callers_parallel_region),
        cmocka_unit_test(the_threads_floating_point_modes_change_no_result),
        cmocka_unit_test(a_large_copy_of_an_odd_size_moves_every_byte),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
