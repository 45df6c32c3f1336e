/* TENON_POOL_EXACT, as the driver sees it. */
#include "toy.h"

#include <stdlib.h>

/* The bytes that the driver is asked for while a buffer is allocated and freed. */
static uint64_t cost_of(int64_t bytes)
{
    const uint64_t before = toy.used_bytes;
    tenon_buffer buffer;
    assert_ok(tenon_alloc(stream, "x", TENON_U8, bytes, &buffer));
    assert_ok(tenon_free(stream, buffer));
    return toy.used_bytes - before;
}

static void by_default_sizes_are_rounded_and_blocks_reused(void **state)
{
    (void)state;
    assert_int_equal(cost_of(1001), 1024);
    assert_int_equal(cost_of(1001), 0);
}

static int set_up_exact(void **state)
{
    setenv("TENON_POOL_EXACT", "1", 1);
    const int result = toy_set_up(state);
    unsetenv("TENON_POOL_EXACT");
    return result;
}

static void each_buffer_is_a_new_block_of_its_own_size(void **state)
{
    (void)state;
    const int64_t sizes[] = {1, 1, 7, 0, 0, 255, 256, 1001, 1001, 1000, (1 << 20) + 1};
    for (size_t i = 0; i < COUNT_OF(sizes); ++i)
        assert_int_equal(cost_of(sizes[i]), sizes[i]);
}

static void freed_blocks_still_go_back_to_the_driver(void **state)
{
    (void)state;
    for (int i = 0; i < 100; ++i)
        (void)cost_of(8 << 20);
    assert_in_range(toy.used_bytes, 0, 100 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(by_default_sizes_are_rounded_and_blocks_reused),
        cmocka_unit_test_setup_teardown(each_buffer_is_a_new_block_of_its_own_size, set_up_exact,
                                        toy_tear_down),
        cmocka_unit_test_setup_teardown(freed_blocks_still_go_back_to_the_driver, set_up_exact,
                                        toy_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
