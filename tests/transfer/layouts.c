/* Making layouts, and indexing them on the host. */
#include "helpers.h"

static void the_order_of_c_gives_the_offsets_of_c(void **state)
{
    (void)state;
    static char array[3][4][5];
    tn_layout layout;
    assert_ok(tenon_layout_make(3, LIST(-1, 0, 7), LIST(3, 4, 5), AXES(2, 1, 0), &layout));
    assert_int_equal(layout.count, sizeof array);
    assert_int_equal(tn_at(layout, -1, 0, 7), 0);
    assert_int_equal(tn_at(layout, 1, 2, 10), (char *)&array[2][2][3] - (char *)array);
}

static void by_default_the_first_axis_is_fastest(void **state)
{
    (void)state;
    tn_layout layout;
    assert_ok(tenon_layout_make(6, NULL, LIST(10, 10, 10, 10, 10, 10), NULL, &layout));
    assert_int_equal(tn_at(layout, 1, 2, 3, 4, 5, 6), 654321);
    assert_ok(tenon_layout_make(0, NULL, NULL, NULL, &layout));
    assert_int_equal(layout.count, 1);
}

static void boxes_and_permutations_keep_each_element_in_its_place(void **state)
{
    (void)state;
    tn_layout layout;
    assert_ok(tenon_layout_make(3, LIST(1, 1, 1), LIST(10, 10, 10), NULL, &layout));
    assert_ok(tenon_layout_box(&layout, LIST(3, 4, 5), LIST(2, 3, 4), &layout));
    assert_int_equal(tn_at(layout, 4, 6, 8), 753);
    assert_ok(tenon_layout_permute(&layout, AXES(2, 0, 1), &layout));
    assert_int_equal(tn_at(layout, 8, 4, 6), 753);
    assert_memory_equal(layout.extent, LIST(4, 2, 3), 3 * sizeof(int64_t));
    assert_int_equal(layout.count, 1000);
}

static void faulty_layouts_are_refused_with_the_cause(void **state)
{
    (void)state;
    tn_layout whole, made;
    assert_invalid(tenon_layout_make(7, NULL, LIST(1), NULL, &made), "7 axes", "0 to 6");
    assert_invalid(tenon_layout_make(1, NULL, NULL, NULL, &made), "\"extent\" is null");
    assert_invalid(tenon_layout_make(2, NULL, LIST(3, -1), NULL, &made), "axis 1", "-1 indices");
    assert_invalid(tenon_layout_make(1, LIST(INT64_MAX), LIST(2), NULL, &made), "axis 0");
    assert_invalid(tenon_layout_make(2, NULL, LIST(1L << 32, 1L << 31), NULL, &made), "overflows");
    assert_invalid(tenon_layout_make(2, NULL, LIST(2, 2), AXES(1, 1), &made), "1 again");
    assert_invalid(tenon_layout_make(2, NULL, LIST(2, 2), AXES(1, 2), &made), "is 2", "0 to 1");

    assert_ok(tenon_layout_make(2, LIST(-2, 1), LIST(8, 3), NULL, &whole));
    assert_invalid(tenon_layout_box(&whole, LIST(-2, 2), LIST(8, 3), &made), "(-2:5, 2:4)",
                   "(-2:5, 1:3)", "axis 1");
    assert_invalid(tenon_layout_box(&whole, LIST(-3, 1), LIST(1, 1), &made), "axis 0");
    assert_invalid(tenon_layout_permute(&whole, AXES(0, 0), &made), "0 again");
    assert_invalid(tenon_layout_permute(NULL, AXES(0), &made), "null");
    assert_int_equal(made.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_c_gives_the_offsets_of_c),
        cmocka_unit_test(by_default_the_first_axis_is_fastest),
        cmocka_unit_test(boxes_and_permutations_keep_each_element_in_its_place),
        cmocka_unit_test(faulty_layouts_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
