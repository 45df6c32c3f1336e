/* Seeded random shapes, boxes, orders, types and alignments, against one plain loop. */
#include "helpers.h"

#include <stdlib.h>
#include <string.h>

TN_STRUCT(triple, (float part[3];));
TN_STRUCT(odd, (uint8_t part[7];));
TN_STRUCT(bulky, (uint64_t part[13];));

enum way {
    COPY,
    UPLOAD,
    DOWNLOAD,
    UPLOAD_PINNED,
    DOWNLOAD_PINNED,
    UPLOAD_ASYNC,
    DOWNLOAD_ASYNC,
    WAYS
};

enum {
    MOST_BYTES = 12 << 20,
    GUARD = 3
};

static tenon_device *device;
static uint8_t *pinned;
static uint64_t seed;

/* An array between guard elements, on the host and on the device. */
struct array {
    tn_layout layout;
    size_t bytes, guard_bytes, whole_bytes;
    uint8_t *whole;
    tenon_buffer allocation, buffer;
};

static int64_t below(int64_t limit)
{
    return (int64_t)(support_random(&seed) % (uint64_t)limit);
}

static tn_layout random_layout(int32_t rank, const int64_t *extent)
{
    int64_t lower[TN_MAX_RANK], padded[TN_MAX_RANK], corner[TN_MAX_RANK];
    int32_t order[TN_MAX_RANK] = {0};
    const bool has_ghosts = below(2), is_shuffled = below(3);
    for (int32_t d = 0; d < rank; ++d) {
        const int32_t other = is_shuffled ? (int32_t)below(d + 1) : d;
        const int64_t ghosts = has_ghosts && extent[d] > 2 ? below(3) : 0;
        order[d] = order[other];
        order[other] = d;
        lower[d] = below(9) - 4;
        padded[d] = extent[d] + ghosts;
        corner[d] = lower[d] + below(ghosts + 1);
    }
    tn_layout layout;
    assert_ok(tenon_layout_make(rank, lower, padded, order, &layout));
    assert_ok(tenon_layout_box(&layout, corner, extent, &layout));
    if (rank > 0 && below(6) == 0) {
        const int64_t d = below(rank);
        layout.first += (layout.extent[d] - 1) * layout.stride[d];
        layout.stride[d] = -layout.stride[d];
    }
    return layout;
}

static struct array random_array(tenon_stream *stream, tenon_type type, tn_layout layout)
{
    const size_t size = tenon_type_size(type);
    const int64_t before = below(GUARD + 1), count = layout.count + before + GUARD;
    struct array array = {.layout = layout,
                          .bytes = (size_t)layout.count * size,
                          .guard_bytes = (size_t)before * size,
                          .whole_bytes = (size_t)count * size};
    array.whole = malloc(array.whole_bytes + sizeof seed);
    assert_non_null(array.whole);
    for (size_t i = 0; i < array.whole_bytes; i += sizeof seed)
        memcpy(array.whole + i, &(uint64_t){support_random(&seed)}, sizeof seed);
    array.allocation = support_upload(stream, "array", type, count, array.whole);
    assert_ok(tenon_buffer_slice(array.allocation, before, layout.count, &array.buffer));
    return array;
}

static void copy_by_hand(const struct array *to, const struct array *from, size_t size)
{
    const tn_layout *a = &to->layout, *b = &from->layout;
    for (int64_t flat = 0;; ++flat) {
        int64_t rest = flat, target = a->first, source = b->first;
        for (int64_t d = 0; d < a->rank; rest /= a->extent[d++]) {
            target += rest % a->extent[d] * a->stride[d];
            source += rest % a->extent[d] * b->stride[d];
        }
        if (rest > 0)
            return;
        memcpy(to->whole + to->guard_bytes + (size_t)target * size,
               from->whole + from->guard_bytes + (size_t)source * size, size);
    }
}

/* Leaves the whole target, with its guards, in `found`. */
static void copy_by_tenon(tenon_stream *stream, enum way way, const struct array *to,
                          const struct array *from, uint8_t *found)
{
    const bool downloads = way == DOWNLOAD || way == DOWNLOAD_PINNED || way == DOWNLOAD_ASYNC;
    const struct array *on_host = downloads ? to : from;
    uint8_t *whole = way >= UPLOAD_PINNED ? pinned : downloads ? found : from->whole;
    memmove(whole, on_host->whole, on_host->whole_bytes);
    uint8_t *host = whole + on_host->guard_bytes;
    if (way == COPY)
        assert_ok(tenon_array_copy(stream, to->buffer, &to->layout, from->buffer, &from->layout));
    else if (downloads)
        assert_ok((way == DOWNLOAD_ASYNC ? tenon_array_download_async : tenon_array_download)(
            stream, host, &to->layout, from->buffer, &from->layout, to->bytes));
    else
        assert_ok((way == UPLOAD_ASYNC ? tenon_array_upload_async : tenon_array_upload)(
            stream, to->buffer, &to->layout, host, &from->layout, from->bytes));
    if (way == DOWNLOAD_ASYNC)
        assert_ok(tenon_sync(stream));
    if (downloads)
        memmove(found, whole, to->whole_bytes);
    else
        assert_ok(tenon_download(stream, found, to->allocation, to->whole_bytes));
}

static void compare(tenon_stream *stream, enum way way, tenon_type type, tn_layout to_layout,
                    tn_layout from_layout)
{
    const struct array to = random_array(stream, type, to_layout);
    const struct array from = random_array(stream, type, from_layout);
    uint8_t *found = malloc(to.whole_bytes);
    assert_true(found && to.whole_bytes <= MOST_BYTES && from.whole_bytes <= MOST_BYTES);
    copy_by_tenon(stream, way, &to, &from, found);
    copy_by_hand(&to, &from, tenon_type_size(type));
    if (memcmp(found, to.whole, to.whole_bytes) != 0)
        fail_msg("way %d, %s, rank %d, seed now %#lx", way, tenon_type_name(type),
                 (int)to_layout.rank, (unsigned long)seed);
    assert_ok(tenon_free(stream, to.allocation));
    assert_ok(tenon_free(stream, from.allocation));
    free(found);
    free(to.whole);
    free(from.whole);
}

static void compare_random_shapes(const char *staging, int rounds, int64_t most_bytes)
{
    static const int64_t extents[] = {1, 2, 3, 4, 5, 8, 16, 33, 38, 64, 257, 700};
    const tenon_type types[] = {TENON_U8,          TENON_I16,  TENON_F32,
                                TENON_I64,         TENON_C64,  TENON_STRUCT(triple),
                                TENON_STRUCT(odd), TENON_C128, TENON_STRUCT(bulky)};
    tenon_stream *stream = stream_with_staging(device, staging);
    for (int round = 0; round < rounds; ++round) {
        const tenon_type type = types[below(COUNT_OF(types))];
        const int32_t rank = (int32_t)below(TN_MAX_RANK + 1);
        int64_t extent[TN_MAX_RANK], room = most_bytes / (int64_t)tenon_type_size(type);
        for (int32_t d = 0; d < rank; room /= extent[d++]) {
            do
                extent[d] = extents[below(COUNT_OF(extents))];
            while (extent[d] > 1 && extent[d] > room >> (rank - 1 - d));
        }
        const tn_layout to = random_layout(rank, extent);
        tn_layout from = random_layout(rank, extent);
        if (rank > 0 && below(10) == 0)
            from.stride[below(rank)] = 0;
        compare(stream, round % WAYS, type, to, from);
    }
    assert_ok(tenon_stream_destroy(stream));
}

static void random_copies_match_a_plain_loop(void **state)
{
    (void)state;
    seed = 1;
    compare_random_shapes("", 420, 1 << 17);
}

static void they_match_through_tiny_staging(void **state)
{
    (void)state;
    seed = 2;
    compare_random_shapes("1024", 210, 1 << 12);
    compare_random_shapes("100000", 140, 1 << 17);
}

/* Large enough for several threads, and for chunks that are thick along the block axis. */
static void the_model_array_matches_through_many_chunks(void **state)
{
    (void)state;
    const int64_t extent[] = {5, 14, 14, 15, 41};
    tn_layout host, twin;
    seed = 3;
    assert_ok(tenon_layout_make(5, NULL, extent, NULL, &host));
    assert_ok(tenon_layout_make(5, NULL, extent, (int32_t[]){4, 0, 1, 2, 3}, &twin));
    tenon_stream *stream = stream_with_staging(device, "2M");
    compare(stream, UPLOAD, TENON_I64, twin, host);
    compare(stream, DOWNLOAD, TENON_I64, host, twin);
    compare(stream, UPLOAD_ASYNC, TENON_I64, twin, host);
    compare(stream, DOWNLOAD_ASYNC, TENON_I64, host, twin);
    assert_ok(tenon_stream_destroy(stream));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_copies_match_a_plain_loop),
        cmocka_unit_test(they_match_through_tiny_staging),
        cmocka_unit_test(the_model_array_matches_through_many_chunks),
    };
    void *memory = NULL;
    device = support_open();
    assert_ok(tenon_pinned_alloc(device, MOST_BYTES, &memory));
    pinned = memory;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    assert_ok(tenon_device_close(device));
    return failures;
}
