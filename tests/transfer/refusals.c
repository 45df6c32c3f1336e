/* What transfers and strided copies refuse, and what they must not. */
#include "helpers.h"
#include "launch/fixture.h"

#include <string.h>

static tn_layout matrix(int64_t rows, int64_t columns)
{
    tn_layout layout;
    assert_ok(tenon_layout_make(2, LIST(1, 1), LIST(rows, columns), NULL, &layout));
    return layout;
}

static void assert_still_zero(tenon_buffer buffer)
{
    static const int32_t none[12];
    int32_t found[12];
    assert_ok(tenon_download(stream, found, buffer, sizeof found));
    assert_memory_equal(found, none, sizeof found);
}

static void mismatches_name_both_sides_and_write_nothing(void **state)
{
    (void)state;
    int32_t host[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
    const tenon_buffer a = zeros("a", TENON_I32, 12), real = zeros("real", TENON_F32, 12);
    const tenon_buffer b = support_upload(stream, "b", TENON_I32, 12, host);
    const tn_layout wide = matrix(3, 4), tall = matrix(4, 3), large = matrix(4, 4);
    tn_layout line;
    assert_ok(tenon_layout_make(1, NULL, LIST(12), NULL, &line));
    assert_invalid(tenon_array_copy(stream, a, &wide, b, &tall), "(1:3, 1:4): a", "(1:4, 1:3): b",
                   "axis 0");
    assert_invalid(tenon_array_upload(stream, a, &wide, host, &line, sizeof host), "(1:3, 1:4)",
                   "(0:11): the host array", "2 axes");
    assert_invalid(tenon_array_copy(stream, a, &wide, real, &wide), "int32_t", "float");
    assert_invalid(tenon_array_copy(stream, a, &large, b, &large), "16 elements", "\"a\" has 12");
    assert_invalid(tenon_array_copy(stream, a, &wide, b, NULL), "source's layout is null");
    assert_invalid(tenon_array_upload(stream, a, &wide, host, &wide, 12), "12 bytes",
                   "12 elements");
    assert_invalid(tenon_array_upload(stream, a, &wide, NULL, &wide, sizeof host), "null");
    assert_invalid(tenon_array_download(stream, host, &tall, a, &wide, sizeof host), "differ");
    assert_int_equal(host[0], 1);
    assert_still_zero(a);
}

static void layouts_made_by_hand_are_checked(void **state)
{
    (void)state;
    const tenon_buffer a = zeros("a", TENON_I32, 12), b = zeros("b", TENON_I32, 12);
    const tn_layout good = matrix(3, 4);
    tn_layout bad = good;
    assert_ok(tenon_fill(stream, b, TENON_ARG(1)));
    bad.first = 1;
    assert_invalid(tenon_array_copy(stream, a, &bad, b, &good), "elements 1 to 12", "has 12");
    bad = good, bad.stride[0] = -1;
    assert_invalid(tenon_array_copy(stream, a, &good, b, &bad), "elements -2 to 9");
    bad = good, bad.stride[1] = INT64_MAX / 2;
    assert_invalid(tenon_array_copy(stream, a, &good, b, &bad), "overflows");
    bad = good, bad.stride[1] = 2;
    assert_invalid(tenon_array_copy(stream, a, &bad, b, &good), "overlaps itself");
    bad = (tn_layout){.rank = 2, .count = 12, .extent = {INT64_MAX, INT64_MAX}};
    assert_invalid(tenon_array_copy(stream, a, &bad, b, &bad), "overlaps itself");
    assert_still_zero(a);
}

static void an_empty_box_is_a_successful_no_op(void **state)
{
    (void)state;
    const tenon_buffer a = zeros("a", TENON_I32, 12), none = zeros("none", TENON_I32, 0);
    const tn_layout whole = matrix(3, 4), empty = matrix(3, 0);
    tn_layout box;
    assert_ok(tenon_layout_box(&whole, LIST(1, 5), LIST(3, 0), &box));
    assert_ok(tenon_array_copy(stream, a, &box, none, &empty));
    assert_ok(tenon_array_upload(stream, a, &box, NULL, &empty, 0));
    assert_ok(tenon_array_download_async(stream, NULL, &empty, a, &box, 0));
    assert_still_zero(a);
}

static void boxes_of_one_array_are_refused_exactly_when_they_meet(void **state)
{
    (void)state;
    const int64_t sides[] = {5, 6, 7};
    const tenon_buffer u = zeros("u", TENON_F32, 210);
    tn_layout whole, to, from;
    uint64_t seed = 1;
    int refused = 0;
    assert_ok(tenon_layout_make(3, NULL, sides, AXES(1, 2, 0), &whole));
    for (int round = 0; round < 500; ++round) {
        int64_t extent[3], corners[2][3];
        bool meet = true;
        for (int d = 0; d < 3; ++d) {
            extent[d] = 1 + (int64_t)(support_random(&seed) % 4);
            for (int side = 0; side < 2; ++side)
                corners[side][d] =
                    (int64_t)(support_random(&seed) >> 1) % (sides[d] - extent[d] + 1);
            meet = meet && corners[0][d] < corners[1][d] + extent[d] &&
                   corners[1][d] < corners[0][d] + extent[d];
        }
        assert_ok(tenon_layout_box(&whole, corners[0], extent, &to));
        assert_ok(tenon_layout_box(&whole, corners[1], extent, &from));
        if (meet)
            assert_invalid(tenon_array_copy(stream, u, &to, u, &from), "overlap in \"u\"");
        else
            assert_ok(tenon_array_copy(stream, u, &to, u, &from));
        refused += meet;
    }
    assert_in_range(refused, 50, 450);
}

static void transposing_in_place_is_refused(void **state)
{
    (void)state;
    static int32_t host[9];
    const tn_layout square = matrix(3, 3);
    tn_layout turned;
    tenon_buffer wrapped;
    assert_ok(tenon_layout_permute(&square, AXES(1, 0), &turned));
    const tenon_buffer u = zeros("u", TENON_I32, 9);
    assert_invalid(tenon_array_copy(stream, u, &turned, u, &square), "overlap");
    if (strcmp(tenon_device_describe(device)->backend, "cpu") != 0)
        return;
    assert_ok(tenon_buffer_wrap_host(stream, "wrapped", TENON_I32, 9, host, &wrapped));
    assert_invalid(tenon_array_upload(stream, wrapped, &turned, host, &square, sizeof host),
                   "overlaps", "wrapped");
    assert_ok(tenon_download(stream, host, wrapped, sizeof host));
    assert_ok(tenon_free(stream, wrapped));
}

static void only_live_pinned_memory_is_moved_without_waiting(void **state)
{
    (void)state;
    const tenon_buffer a = zeros("a", TENON_I32, 12);
    const tn_layout shape = matrix(3, 4);
    int32_t pageable[12] = {1};
    void *memory = NULL;
    assert_invalid(tenon_upload_async(stream, a, pageable, 48), "not pinned", "tenon_pinned_alloc");
    assert_invalid(tenon_array_download_async(stream, pageable, &shape, a, &shape, 48),
                   "not pinned");
    assert_ok(tenon_pinned_alloc(device, 64, &memory));
    char *pinned = memory;
    assert_int_equal((uintptr_t)pinned % 64, 0);
    assert_ok(tenon_download_async(stream, pinned + 16, a, 48));
    assert_invalid(tenon_download_async(stream, pinned + 20, a, 48), "48 bytes from byte 20", "64");
    assert_invalid(tenon_download(stream, pinned + 20, a, 48), "runs past");
    assert_invalid(tenon_pinned_free(device, pinned + 16), "not what tenon_pinned_alloc gave");
    assert_ok(tenon_pinned_free(device, pinned));
    assert_invalid(tenon_pinned_free(device, pinned), "freed");
    assert_invalid(tenon_upload_async(stream, a, pinned, 48), "freed");
    assert_fails(tenon_pinned_alloc(device, (size_t)1 << 60, &memory), TENON_ERROR_OUT_OF_MEMORY,
                 "cannot pin 1152921504606846976 bytes");
    assert_null(memory);
    assert_still_zero(a);
}

static void a_recording_refuses_what_needs_the_host(void **state)
{
    (void)state;
    const tenon_buffer a = zeros("a", TENON_I32, 12), b = zeros("b", TENON_I32, 12);
    const tn_layout shape = matrix(3, 4), other = matrix(4, 3);
    tenon_stream *second = NULL;
    tenon_graph *graph = NULL;
    void *pinned = NULL;
    assert_ok(tenon_pinned_alloc(device, 48, &pinned));
    assert_ok(tenon_stream_create(device, &second));
    assert_ok(tenon_graph_begin(stream));
    assert_fails(tenon_upload_async(stream, a, pinned, 48), TENON_ERROR_RECORDING, "upload_async");
    assert_fails(tenon_array_download(stream, pinned, &shape, a, &shape, 48), TENON_ERROR_RECORDING,
                 "tenon_array_download");
    assert_fails(tenon_copy_between(second, a, stream, b), TENON_ERROR_RECORDING, "copy_between");
    assert_fails(tenon_graph_end(stream, &graph), TENON_ERROR_RECORDING, "upload_async");

    assert_ok(tenon_graph_begin(stream));
    assert_invalid(tenon_array_copy(stream, a, &shape, b, &other), "differ");
    assert_int_not_equal(tenon_graph_end(stream, &graph), TENON_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mismatches_name_both_sides_and_write_nothing),
        cmocka_unit_test(layouts_made_by_hand_are_checked),
        cmocka_unit_test(an_empty_box_is_a_successful_no_op),
        cmocka_unit_test(boxes_of_one_array_are_refused_exactly_when_they_meet),
        cmocka_unit_test(transposing_in_place_is_refused),
        cmocka_unit_test(only_live_pinned_memory_is_moved_without_waiting),
        cmocka_unit_test(a_recording_refuses_what_needs_the_host),
    };
    return RUN_ON_DEVICE(tests);
}
