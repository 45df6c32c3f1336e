/* Reuse, its order across streams, and the pool's figures. */
#include "launch/fixture.h"

#include <stdio.h>

enum {
    SLOW_STEPS = 2000000,
    MEBIBYTE = 1 << 20
};

static tenon_pool_totals totals(void)
{
    tenon_pool_totals found;
    assert_ok(tenon_pool_describe(device, &found));
    return found;
}

static tenon_buffer bytes(tenon_stream *on, const char *label, int64_t count)
{
    tenon_buffer buffer;
    assert_ok(tenon_alloc(on, label, TENON_U8, count, &buffer));
    return buffer;
}

static void labels_keep_live_and_peak_bytes(void **state)
{
    (void)state;
    const tenon_buffer kept[] = {bytes(stream, "flux", 300), bytes(stream, "state", 1000),
                                 bytes(stream, "flux", 200)};
    assert_ok(tenon_free(stream, bytes(stream, "flux", 4000)));
    assert_ok(tenon_free(stream, bytes(stream, NULL, 7)));

    tenon_pool_label labels[3];
    size_t count = 0;
    assert_ok(tenon_pool_labels(device, labels, 2, &count));
    assert_int_equal(count, 3);
    assert_string_equal(labels[0].label, "state");
    assert_string_equal(labels[1].label, "flux");
    assert_true(labels[1].live_bytes == 500 && labels[1].peak_bytes == 4500);
    assert_int_equal(labels[1].live_buffers, 2);
    assert_true(totals().live_bytes == 1500 && totals().peak_bytes == 5500);
    for (size_t i = 0; i < COUNT_OF(kept); ++i)
        assert_ok(tenon_free(stream, kept[i]));
}

static void freed_memory_is_reused_and_given_back_on_request(void **state)
{
    (void)state;
    assert_ok(tenon_pool_trim(device));
    for (int i = 0; i < 100; ++i)
        assert_ok(tenon_free(stream, bytes(stream, "scratch", MEBIBYTE)));
    assert_int_equal(totals().cached_bytes, MEBIBYTE);
    assert_ok(tenon_pool_trim(device));
    assert_int_equal(totals().cached_bytes, 0);
}

static void ever_new_sizes_and_labels_leave_memory_bounded(void **state)
{
    (void)state;
    for (int i = 0; i < 400; ++i)
        assert_ok(tenon_free(stream, bytes(stream, "growing", MEBIBYTE + 4096 * i)));
    assert_true(totals().cached_bytes < 80 * MEBIBYTE);

    size_t count = 0;
    for (int i = 0; i < 20000; ++i) {
        char label[32];
        snprintf(label, sizeof label, "step %d", i);
        assert_ok(tenon_free(stream, bytes(stream, label, 8)));
    }
    assert_ok(tenon_pool_labels(device, NULL, 0, &count));
    assert_true(count <= 4096);
}

static void an_allocation_too_large_names_the_holders(void **state)
{
    (void)state;
    const tenon_buffer mesh = bytes(stream, "mesh", 3 * MEBIBYTE);
    tenon_buffer buffer;
    assert_fails(tenon_alloc(stream, "galaxy", TENON_F64, (int64_t)1 << 45, &buffer),
                 TENON_ERROR_OUT_OF_MEMORY, "\"galaxy\"", "281474976710656 bytes", "bytes are free",
                 "\"mesh\" holds 3145728 bytes");
    assert_ok(tenon_free(stream, zeros("next", TENON_F64, 100)));
    assert_ok(tenon_sync(stream));
    assert_ok(tenon_free(stream, mesh));
}

/* A slow kernel on `slow` writes 1 to each of some buffers, which are freed at once on `freeing`.
 * New buffers are then allocated on `allocating` and set to 2 on `writing`, which must stay. */
static void assert_no_late_write(int count, tenon_stream *slow, tenon_stream *freeing,
                                 tenon_stream *allocating, tenon_stream *writing)
{
    tenon_buffer buffers[8];
    tenon_kernel *kernel = probe("slowly_store");
    assert_ok(tenon_pool_trim(device));
    for (int i = 0; i < count; ++i) {
        assert_ok(tenon_alloc(slow, "old", TENON_U32, 1, &buffers[i]));
        assert_ok(TENON_LAUNCH(slow, kernel, tenon_items(1), SLOW_STEPS, 1, buffers[i]));
    }
    for (int i = 0; i < count; ++i)
        assert_ok(tenon_free(freeing, buffers[i]));
    for (int i = 0; i < count; ++i)
        assert_ok(tenon_alloc(allocating, "new", TENON_U32, 1, &buffers[i]));
    for (int i = count - 1; i >= 0; --i)
        assert_ok(TENON_LAUNCH(writing, kernel, tenon_items(1), 0, 2, buffers[i]));
    assert_ok(tenon_sync(slow));
    for (int i = 0; i < count; ++i) {
        uint32_t value = 0;
        assert_ok(tenon_download(writing, &value, buffers[i], sizeof value));
        assert_int_equal(value, 2);
        assert_ok(tenon_free(writing, buffers[i]));
    }
}

static void memory_is_never_reused_ahead_of_another_streams_work(void **state)
{
    (void)state;
    tenon_stream *streams[3] = {stream};
    assert_ok(tenon_stream_create(device, &streams[1]));
    assert_ok(tenon_stream_create(device, &streams[2]));
    for (int count = 1; count <= 6; count += 5) {
        assert_no_late_write(count, stream, stream, stream, streams[1]);
        assert_no_late_write(count, stream, stream, streams[1], streams[1]);
        assert_no_late_write(count, stream, streams[1], streams[1], streams[1]);
        assert_no_late_write(count, stream, streams[1], streams[1], streams[2]);
    }
    assert_ok(tenon_stream_destroy(streams[1]));
    assert_ok(tenon_stream_destroy(streams[2]));
}

static void streams_beyond_the_64th_are_as_safe(void **state)
{
    (void)state;
    tenon_stream *streams[66];
    for (size_t i = 0; i < COUNT_OF(streams); ++i)
        assert_ok(tenon_stream_create(device, &streams[i]));
    assert_no_late_write(1, streams[64], streams[64], streams[65], streams[65]);
    assert_no_late_write(1, streams[64], streams[64], streams[64], streams[65]);
    for (size_t i = 0; i < COUNT_OF(streams); ++i)
        assert_ok(tenon_stream_destroy(streams[i]));
}

static void a_pipeline_over_two_streams_reuses_a_few_blocks(void **state)
{
    (void)state;
    tenon_stream *consumer = NULL;
    assert_ok(tenon_stream_create(device, &consumer));
    assert_ok(tenon_pool_trim(device));
    for (int i = 0; i < 200; ++i)
        assert_ok(tenon_free(consumer, bytes(stream, "message", MEBIBYTE)));
    assert_true(totals().cached_bytes <= 4 * MEBIBYTE);
    assert_ok(tenon_stream_destroy(consumer));
}

static int64_t blocks_in(tenon_budget budget)
{
    int64_t blocks = 0;
    assert_ok(tenon_budget_blocks(device, budget, &blocks));
    return blocks;
}

static void a_budget_is_divided_among_processes_and_domains(void **state)
{
    (void)state;
    const uint64_t memory = tenon_device_describe(device)->memory_bytes;
    const uint64_t hundredth = memory / 100 - 1;
    int64_t blocks = 0;
    assert_int_equal(blocks_in((tenon_budget){.block_bytes = hundredth, .fields = 1}), 85);
    assert_int_equal(blocks_in((tenon_budget){hundredth, 5, 0.6, 2, 3}), 2);
    assert_int_equal(blocks_in((tenon_budget){UINT64_MAX, UINT64_MAX, 1, 1, 1}), 0);
    assert_ok(tenon_device_share(device, 4));
    assert_int_equal(blocks_in((tenon_budget){.block_bytes = hundredth, .fields = 1}), 21);
    assert_fails(tenon_budget_blocks(device, (tenon_budget){8, 1, 85, 1, 1}, &blocks),
                 TENON_ERROR_INVALID_ARGUMENT, "fraction is 85");
    assert_fails(tenon_budget_blocks(device, (tenon_budget){.block_bytes = 8}, &blocks),
                 TENON_ERROR_INVALID_ARGUMENT, "0 fields");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_keep_live_and_peak_bytes),
        cmocka_unit_test(freed_memory_is_reused_and_given_back_on_request),
        cmocka_unit_test(ever_new_sizes_and_labels_leave_memory_bounded),
        cmocka_unit_test(an_allocation_too_large_names_the_holders),
        cmocka_unit_test(memory_is_never_reused_ahead_of_another_streams_work),
        cmocka_unit_test(streams_beyond_the_64th_are_as_safe),
        cmocka_unit_test(a_pipeline_over_two_streams_reuses_a_few_blocks),
        cmocka_unit_test(a_budget_is_divided_among_processes_and_domains),
    };
    return RUN_ON_DEVICE(tests);
}
