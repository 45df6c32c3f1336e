/* Ranges that are empty, huge or oddly shaped. */
#include "launch/fixture.h"

#include <stdlib.h>

static void assert_each_visited_once(tenon_buffer visits)
{
    uint8_t *host = malloc((size_t)visits.count);
    assert_ok(tenon_download(stream, host, visits, (size_t)visits.count));
    int64_t wrong = 0;
    for (int64_t i = 0; i < visits.count; ++i)
        wrong += host[i] != 1;
    free(host);
    assert_int_equal(wrong, 0);
    assert_ok(tenon_free(stream, visits));
}

static void zero_elements_are_a_successful_no_op(void **state)
{
    (void)state;
    const tenon_buffer none = zeros("none", TENON_I32, 0);
    tenon_buffer slice;
    assert_ok(tenon_upload(stream, none, NULL, 0));
    assert_ok(TENON_LAUNCH(stream, probe("visit"), tenon_items(0), 0, none));
    assert_ok(TENON_LAUNCH(stream, probe("visit"), tenon_items(1), 0, none));
    assert_ok(TENON_LAUNCH(stream, probe("visit"), tenon_groups(0, 8), 0, none));
    assert_ok(tenon_copy(stream, none, zeros("other", TENON_I32, 0)));
    assert_ok(tenon_buffer_slice(none, 0, 0, &slice));
    assert_ok(tenon_download(stream, NULL, slice, 0));
    assert_ok(tenon_sync(stream));
    assert_ok(tenon_free(stream, none));
}

static void groups_of_no_items_still_visit_every_index(void **state)
{
    (void)state;
    uint8_t counts[6];
    const tenon_buffer visits = zeros("visits", TENON_U8, COUNT_OF(counts));
    assert_ok(TENON_LAUNCH(stream, probe("visit_groups"), tenon_groups(2, 0), 2, 3, visits));
    assert_ok(TENON_LAUNCH(stream, probe("visit_groups"), tenon_groups(2, 0), 2, 0, visits));
    assert_ok(tenon_download(stream, counts, visits, sizeof counts));
    for (size_t i = 0; i < COUNT_OF(counts); ++i)
        assert_int_equal(counts[i], 1);
}

static void an_empty_launch_is_still_checked(void **state)
{
    (void)state;
    assert_fails(TENON_LAUNCH(stream, probe("visit"), tenon_items(0), 0, zeros("x", TENON_F32, 0)),
                 TENON_ERROR_SIGNATURE, "\"visits\"");
}

static void an_empty_reduction_gives_its_identity(void **state)
{
    (void)state;
    uint64_t sum = 7, count = 7;
    assert_ok(TENON_LAUNCH(stream, probe("sum_indices"), tenon_items(0), 0, &sum, &count));
    assert_true(sum == 0 && count == 0);
}

static void a_negative_range_is_refused(void **state)
{
    (void)state;
    assert_fails(TENON_LAUNCH(stream, probe("nothing"), tenon_items(-1), 0),
                 TENON_ERROR_INVALID_ARGUMENT, "\"nothing\"", "-1 items");
    assert_fails(TENON_LAUNCH(stream, probe("nothing"), tenon_groups(2, -3), 0),
                 TENON_ERROR_INVALID_ARGUMENT, "-3 items in a group");
}

static void more_indices_than_32_bits_hold_are_each_visited(void **state)
{
    (void)state;
    const uint64_t n = ((uint64_t)1 << support_size(device, 32, 16)) + 4;
    uint64_t sum = 0, count = 0;
    assert_ok(TENON_LAUNCH(stream, probe("sum_indices"), tenon_items(n), n, &sum, &count));
    assert_int_equal(count, n);
    assert_int_equal(sum, n / 2 * (n - 1));
}

static void a_long_thin_range_is_visited_once(void **state)
{
    (void)state;
    const int64_t n = support_size(device, 1 << 24, 1 << 16);
    tenon_buffer visits = zeros("visits", TENON_U8, 2 * n);
    assert_ok(TENON_LAUNCH(stream, probe("visit_box"), tenon_items(2 * n), 2, n, visits));
    assert_each_visited_once(visits);
    visits = zeros("visits", TENON_U8, 2 * n);
    assert_ok(TENON_LAUNCH(stream, probe("visit_groups"), tenon_groups(2, n), 2, n, visits));
    assert_each_visited_once(visits);
    visits = zeros("visits", TENON_U8, 2 * n);
    assert_ok(TENON_LAUNCH(stream, probe("visit_groups"), tenon_groups(n, 2), n, 2, visits));
    assert_each_visited_once(visits);
}

static void the_range_decides_speed_and_not_which_indices(void **state)
{
    (void)state;
    const tenon_range ranges[] = {tenon_items(1), tenon_items(100000), tenon_groups(3, 7)};
    for (size_t i = 0; i < COUNT_OF(ranges); ++i) {
        const tenon_buffer visits = zeros("visits", TENON_U8, 37 * 41);
        assert_ok(TENON_LAUNCH(stream, probe("visit_box"), ranges[i], 37, 41, visits));
        assert_each_visited_once(visits);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_elements_are_a_successful_no_op),
        cmocka_unit_test(groups_of_no_items_still_visit_every_index),
        cmocka_unit_test(an_empty_launch_is_still_checked),
        cmocka_unit_test(an_empty_reduction_gives_its_identity),
        cmocka_unit_test(a_negative_range_is_refused),
        cmocka_unit_test(more_indices_than_32_bits_hold_are_each_visited),
        cmocka_unit_test(a_long_thin_range_is_visited_once),
        cmocka_unit_test(the_range_decides_speed_and_not_which_indices),
    };
    return RUN_ON_DEVICE(tests);
}
