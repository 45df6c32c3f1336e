/* The staging ring: its order, its bounds, its threads, and copies between devices. */
#include "helpers.h"
#include "launch/fixture.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static uint32_t *numbers(int64_t count, uint32_t first)
{
    uint32_t *made = malloc((size_t)count * sizeof *made);
    assert_non_null(made);
    for (int64_t i = 0; i < count; ++i)
        made[i] = first + (uint32_t)i;
    return made;
}

static void assert_counts_from(tenon_stream *on, tenon_buffer buffer, uint32_t first)
{
    uint32_t *expected = numbers(buffer.count, first), *found = numbers(buffer.count, ~first);
    const size_t bytes = (size_t)buffer.count * sizeof *found;
    assert_ok(tenon_download(on, found, buffer, bytes));
    assert_true(memcmp(found, expected, bytes) == 0);
    free(found);
    free(expected);
}

struct uploader {
    tenon_stream *stream;
    tenon_buffer buffer;
    uint64_t seed;
    bool failed;
};

/* In pieces of every size up to two slots, from one array that is overwritten at once. */
static void *upload_in_pieces(void *argument)
{
    struct uploader *self = argument;
    uint32_t piece[512];
    for (int64_t done = 0, count = 0; done < self->buffer.count; done += count) {
        tenon_buffer part;
        count =
            1 + (int64_t)(support_random(&self->seed) % (support_random(&self->seed) % 512 + 1));
        count = count < self->buffer.count - done ? count : self->buffer.count - done;
        for (int64_t i = 0; i < count; ++i)
            piece[i] = (uint32_t)(done + i);
        self->failed |= tenon_buffer_slice(self->buffer, done, count, &part) != TENON_OK ||
                        tenon_upload(self->stream, part, piece, (size_t)count * 4) != TENON_OK ||
                        (count % 97 == 0 && tenon_sync(self->stream) != TENON_OK);
        memset(piece, 0xff, sizeof piece);
    }
    return NULL;
}

static void threads_share_one_ring_and_reuse_their_arrays_at_once(void **state)
{
    (void)state;
    tenon_stream *shared = stream_with_staging(device, "16K");
    struct uploader uploaders[3];
    pthread_t threads[COUNT_OF(uploaders)];
    for (size_t i = 0; i < COUNT_OF(uploaders); ++i) {
        uploaders[i] = (struct uploader){.stream = shared, .seed = i};
        assert_ok(tenon_alloc(shared, "pieces", TENON_U32, 50000, &uploaders[i].buffer));
        assert_int_equal(pthread_create(&threads[i], NULL, upload_in_pieces, &uploaders[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(uploaders); ++i) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_false(uploaders[i].failed);
        assert_counts_from(shared, uploaders[i].buffer, 0);
    }
    assert_ok(tenon_stream_destroy(shared));
}

static void a_large_transfer_goes_round_the_ring_many_times(void **state)
{
    (void)state;
    const int64_t count = 5000003;
    tenon_stream *on = stream_with_staging(device, "3M");
    uint32_t *host = numbers(count, 7);
    const tenon_buffer buffer = support_upload(on, "large", TENON_U32, count, host);
    free(host);
    assert_counts_from(on, buffer, 7);
    assert_ok(tenon_free(on, buffer));
    assert_ok(tenon_stream_destroy(on));
}

static void a_permuting_transfer_takes_no_more_device_memory_than_the_bound(void **state)
{
    (void)state;
    tenon_stream *on = stream_with_staging(device, "64K");
    const int64_t count = 300L * 400;
    tn_layout rows, columns;
    tenon_buffer buffer;
    tenon_pool_label labels[16];
    size_t label_count = 0;
    void *pinned = NULL;
    assert_ok(tenon_layout_make(2, NULL, LIST(300, 400), NULL, &rows));
    assert_ok(tenon_layout_make(2, NULL, LIST(300, 400), AXES(1, 0), &columns));
    assert_ok(tenon_pinned_alloc(device, (size_t)count * 4, &pinned));
    assert_ok(tenon_alloc_filled(on, "turned", TENON_U32, count, TENON_ARG(1), &buffer));
    assert_ok(tenon_array_download(on, pinned, &rows, buffer, &columns, (size_t)count * 4));
    assert_ok(tenon_pool_labels(device, labels, COUNT_OF(labels), &label_count));
    assert_in_range(label_count, 1, COUNT_OF(labels));
    bool staged = false;
    for (size_t i = 0; i < label_count; ++i) {
        if (strcmp(labels[i].label, "staging") != 0)
            continue;
        assert_in_range(labels[i].peak_bytes, 1, 65536);
        assert_int_equal(labels[i].live_bytes, 0);
        staged = true;
    }
    assert_int_equal(staged, strcmp(tenon_device_describe(device)->backend, "cpu") != 0);
    assert_ok(tenon_stream_destroy(on));
}

static void a_bound_that_is_no_size_or_too_small_is_refused(void **state)
{
    (void)state;
    tenon_stream *made = NULL;
    assert_int_equal(setenv("TENON_STAGING_BYTES", "plenty", 1), 0);
    assert_invalid(tenon_stream_create(device, &made), "TENON_STAGING_BYTES", "plenty");
    assert_int_equal(setenv("TENON_STAGING_BYTES", "64", 1), 0);
    assert_invalid(tenon_stream_create(device, &made), "TENON_STAGING_BYTES is 64", "1024");
    assert_int_equal(unsetenv("TENON_STAGING_BYTES"), 0);
}

static void buffers_travel_to_another_backend_and_back(void **state)
{
    (void)state;
    const int64_t count = 100003;
    tenon_device *other = NULL;
    if (tenon_device_open("cpu", &other) == TENON_ERROR_NOT_FOUND)
        skip();
    tenon_stream *here = stream_with_staging(device, "100K"), *there = tenon_device_stream(other);
    uint32_t *host = numbers(count, 11);
    tenon_buffer away, back;
    const tenon_buffer start = support_upload(here, "start", TENON_U32, count, host);
    free(host);
    assert_ok(tenon_alloc(there, "away", TENON_U32, count, &away));
    assert_ok(tenon_alloc(here, "back", TENON_U32, count, &back));
    assert_ok(tenon_copy_between(there, away, here, start));
    assert_ok(tenon_fill(here, start, TENON_ARG(0)));
    assert_counts_from(there, away, 11);
    assert_ok(tenon_copy_between(here, back, there, away));
    assert_ok(tenon_fill(there, away, TENON_ARG(0)));
    assert_counts_from(here, back, 11);

    assert_ok(tenon_buffer_slice(away, 0, 5, &away));
    assert_invalid(tenon_copy_between(there, away, here, back), "\"away\" has 5", "100003");
    assert_ok(tenon_stream_destroy(here));
    assert_ok(tenon_device_close(other));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_one_ring_and_reuse_their_arrays_at_once),
        cmocka_unit_test(a_large_transfer_goes_round_the_ring_many_times),
        cmocka_unit_test(a_permuting_transfer_takes_no_more_device_memory_than_the_bound),
        cmocka_unit_test(a_bound_that_is_no_size_or_too_small_is_refused),
        cmocka_unit_test(buffers_travel_to_another_backend_and_back),
    };
    return RUN_ON_DEVICE(tests);
}
