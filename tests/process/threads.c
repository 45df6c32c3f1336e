/* Eight threads at once. CI also runs this under ThreadSanitizer, so the launches are of one item:
 * the OpenMP runtime's own synchronisation is invisible to it. */
#include "launch/fixture.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREADS = 8,
    ROUNDS = 100
};

static atomic_int failures;
static tenon_buffer shared_count;

#define EXPECT(condition)                                                                   \
    do {                                                                                    \
        if (!(condition)) {                                                                 \
            fprintf(stderr, "line %d: %s: %s\n", __LINE__, #condition, tenon_last_error()); \
            ++failures;                                                                     \
            return NULL;                                                                    \
        }                                                                                   \
    } while (0)
#define EXPECT_OK(call) EXPECT((call) == TENON_OK)

static void run_threads(void *(*body)(void *))
{
    pthread_t threads[THREADS];
    int32_t numbers[THREADS];
    failures = 0;
    for (int i = 0; i < THREADS; ++i) {
        numbers[i] = i;
        assert_int_equal(pthread_create(&threads[i], NULL, body, &numbers[i]), 0);
    }
    for (int i = 0; i < THREADS; ++i)
        pthread_join(threads[i], NULL);
    assert_int_equal(failures, 0);
}

static void *allocate_and_launch(void *number)
{
    const int32_t mine = *(int32_t *)number;
    tenon_stream *own = NULL;
    tenon_module *module = NULL;
    tenon_kernel *store = NULL, *visit = NULL, *sum = NULL;
    EXPECT_OK(tenon_stream_create(device, &own));
    EXPECT_OK(tenon_module_load_from(device, support_path("lib/tenon-tests"), "probes", &module));
    EXPECT_OK(tenon_kernel_get(module, "store_int32_t", &store));
    EXPECT_OK(tenon_kernel_get(module, "visit", &visit));
    EXPECT_OK(tenon_kernel_get(module, "sum_indices", &sum));
    for (int32_t round = 0; round < ROUNDS; ++round) {
        tenon_buffer buffer;
        int32_t found = -1;
        uint64_t total = 0, count = 0;
        EXPECT_OK(tenon_alloc(own, round % 2 ? "odd" : "even", TENON_I32, 1, &buffer));
        EXPECT_OK(TENON_LAUNCH(own, store, tenon_items(1), 1000 * mine + round, buffer));
        EXPECT_OK(TENON_LAUNCH(stream, visit, tenon_items(1), 1, shared_count));
        EXPECT_OK(TENON_LAUNCH(stream, sum, tenon_items(1), mine, &total, &count));
        EXPECT_OK(tenon_download(own, &found, buffer, sizeof found));
        EXPECT(found == 1000 * mine + round && count == (uint64_t)mine);
        EXPECT_OK(tenon_free(round % 3 ? own : stream, buffer));
        if (round % 40 == mine)
            EXPECT_OK(tenon_pool_trim(device));
    }
    EXPECT_OK(tenon_module_unload(module));
    EXPECT_OK(tenon_stream_destroy(own));
    return NULL;
}

static void threads_share_a_device_a_pool_and_a_stream(void **state)
{
    (void)state;
    int32_t count = 0;
    shared_count = zeros("count", TENON_I32, 1);
    run_threads(allocate_and_launch);
    assert_ok(tenon_download(stream, &count, shared_count, sizeof count));
    assert_int_equal(count, THREADS * ROUNDS);
}

/* Several threads compile each source, so they also race to publish it. */
static void *compile_and_launch(void *number)
{
    const int32_t mine = *(int32_t *)number % 2;
    char source[256];
    snprintf(source, sizeof source,
             "#include <tenon/kernel.h>\n"
             "TN_KERNEL(store, (TN_GLOBAL int32_t *x)) { TN_FOR(i, 1) *x = %d; }",
             mine);
    for (int round = 0; round < 2; ++round) {
        tenon_module *module = NULL;
        tenon_kernel *store = NULL;
        tenon_origin origin;
        tenon_buffer buffer;
        int32_t found = -1;
        EXPECT_OK(tenon_module_compile(device, source, NULL, &module));
        EXPECT_OK(tenon_module_origin(module, &origin));
        EXPECT(round == 0 || origin == TENON_ORIGIN_CACHE);
        EXPECT_OK(tenon_kernel_get(module, "store", &store));
        EXPECT_OK(tenon_alloc(stream, "stored", TENON_I32, 1, &buffer));
        EXPECT_OK(TENON_LAUNCH(stream, store, tenon_items(1), buffer));
        EXPECT_OK(tenon_download(stream, &found, buffer, sizeof found));
        EXPECT(found == mine);
        EXPECT_OK(tenon_module_unload(module));
    }
    return NULL;
}

static void threads_compile_at_once(void **state)
{
    (void)state;
    setenv("TENON_CACHE_DIR", support_folder(), 1);
    run_threads(compile_and_launch);
}

static void *open_and_close(void *number)
{
    for (int round = 0; round < 5; ++round) {
        tenon_device *own = NULL;
        tenon_buffer buffer;
        int32_t found = -1;
        EXPECT_OK(tenon_device_open(NULL, &own));
        EXPECT_OK(tenon_alloc_filled(tenon_device_stream(own), "left to close", TENON_I32, 1,
                                     TENON_ARG(*(int32_t *)number), &buffer));
        EXPECT_OK(tenon_download(tenon_device_stream(own), &found, buffer, sizeof found));
        EXPECT(found == *(int32_t *)number);
        EXPECT_OK(tenon_device_close(own));
    }
    return NULL;
}

static void threads_open_and_close_at_once(void **state)
{
    (void)state;
    run_threads(open_and_close);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_device_a_pool_and_a_stream),
        cmocka_unit_test(threads_compile_at_once),
        cmocka_unit_test(threads_open_and_close_at_once),
    };
    return RUN_ON_DEVICE(tests);
}
