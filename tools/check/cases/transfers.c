/* Pinned memory, transfers that do not wait, and the built-in strided copies. */
#include "case.h"

#include <string.h>

enum {
    ON_THE_DEVICE,
    IN_A_GRAPH,
    FROM_PAGEABLE,
    FROM_PINNED
};

static void *pinned_copy(check_run *run, const void *host, size_t bytes)
{
    void *pinned = NULL;
    CHECK_OK(run, tenon_pinned_alloc(run->device, bytes, &pinned));
    memcpy(pinned, host, bytes);
    return pinned;
}

/* Only the order of the stream makes each step see the one before. */
static void in_the_order_of_the_stream(check_run *run)
{
    const int64_t count = check_size(run, 1 << 20, 1000);
    const size_t bytes = (size_t)count * sizeof(uint32_t);
    const void *values = check_noise(run, bytes);
    void *pinned = pinned_copy(run, check_host(run, bytes), bytes);
    const tenon_buffer first = check_buffer(run, TENON_U32, count, values);
    const tenon_buffer second = check_buffer(run, TENON_U32, count, NULL);
    const tenon_buffer third = check_buffer(run, TENON_U32, count, NULL);
    tenon_event *arrived;
    CHECK_OK(run, tenon_event_create(run->device, &arrived));
    CHECK_OK(run, tenon_download_async(run->stream, pinned, first, bytes));
    CHECK_OK(run, tenon_event_record(run->stream, arrived));
    CHECK_OK(run, tenon_upload_async(run->stream, second, pinned, bytes));
    CHECK_OK(run, tenon_event_sync(arrived));
    CHECK_THAT(run, memcmp(pinned, values, bytes) == 0, "an event came before its download");
    CHECK_OK(run, tenon_upload_async(run->stream, third, pinned, bytes));
    CHECK_OK(run, tenon_pinned_free(run->device, pinned));
    CHECK_OK(run, tenon_event_destroy(arrived));
    check_holds(run, second, values, "an upload after a download");
    check_holds(run, third, values, "an upload from memory that was then freed");
}

static void copy_as_variant(check_run *run, tenon_buffer to, const tn_layout *to_layout,
                            const void *values, const tn_layout *layout)
{
    const size_t bytes = (size_t)layout->count * tenon_type_size(to.type);
    tenon_graph *graph;
    if (run->variant == FROM_PAGEABLE) {
        CHECK_OK(run, tenon_array_upload(run->stream, to, to_layout, values, layout, bytes));
    } else if (run->variant == FROM_PINNED) {
        void *pinned = pinned_copy(run, values, bytes);
        CHECK_OK(run, tenon_array_upload_async(run->stream, to, to_layout, pinned, layout, bytes));
        CHECK_OK(run, tenon_pinned_free(run->device, pinned));
    } else {
        const tenon_buffer from = check_buffer(run, to.type, layout->count, values);
        if (run->variant == IN_A_GRAPH)
            CHECK_OK(run, tenon_graph_begin(run->stream));
        CHECK_OK(run, tenon_array_copy(run->stream, to, to_layout, from, layout));
        if (run->variant == IN_A_GRAPH) {
            CHECK_OK(run, tenon_graph_end(run->stream, &graph));
            CHECK_OK(run, tenon_graph_replay(run->stream, graph));
            CHECK_OK(run, tenon_sync(run->stream));
            CHECK_OK(run, tenon_graph_destroy(graph));
        }
    }
}

/* A matrix without its first and last row goes into its transpose, and comes back. */
static void transpose_one(check_run *run, tenon_type type, int64_t rows, int64_t columns)
{
    const size_t size = tenon_type_size(type);
    const int64_t inner[] = {rows - 2, columns};
    tn_layout box, turned;
    CHECK_OK(run, tenon_layout_make(2, NULL, (int64_t[]){rows, columns}, NULL, &box));
    CHECK_OK(run, tenon_layout_box(&box, (int64_t[]){1, 0}, inner, &box));
    CHECK_OK(run, tenon_layout_make(2, NULL, inner, (int32_t[]){1, 0}, &turned));
    const size_t bytes = (size_t)box.count * size;
    const char *values = check_noise(run, bytes);
    char *expected = check_host(run, bytes), *back = memcpy(check_host(run, bytes), values, bytes);
    for (size_t i = 1; i + 1 < (size_t)rows; ++i) {
        for (size_t j = 0; j < (size_t)columns; ++j) {
            const size_t at = (j * (size_t)rows + i) * size;
            memcpy(expected + ((i - 1) * (size_t)columns + j) * size, values + at, size);
            memset(back + at, 0, size);
        }
    }
    const tenon_buffer to = check_buffer(run, type, turned.count, NULL);
    copy_as_variant(run, to, &turned, values, &box);
    check_holds(run, to, expected, "a transposed box");
    CHECK_OK(run, tenon_array_download(run->stream, back, &box, to, &turned, bytes));
    CHECK_THAT(run, memcmp(back, values, bytes) == 0, "a box of %s came back changed",
               tenon_type_name(type));
}

static void transpose(check_run *run)
{
    static const tenon_type types[] = {TENON_U8, TENON_U16, TENON_U32, TENON_U64, TENON_C128};
    for (size_t i = 0; i < CHECK_COUNT(types); ++i) {
        transpose_one(run, types[i], check_size(run, 301, 37), check_size(run, 203, 9));
        transpose_one(run, types[i], 7, check_size(run, 1000, 20));
    }
}

static const check_case cases[] = {
    {"in_the_order_of_the_stream", in_the_order_of_the_stream, 0, 0},
    {"transpose_on_the_device", transpose, ON_THE_DEVICE, 0},
    {"transpose_in_a_graph", transpose, IN_A_GRAPH, 0},
    {"transpose_from_pageable", transpose, FROM_PAGEABLE, 0},
    {"transpose_from_pinned", transpose, FROM_PINNED, 0},
};

CHECK_TOPIC("transfers", cases)
