/* A device that is full, of memory that the pool keeps for reuse. */
#include "toy.h"

enum {
    BLOCK_BYTES = 8 << 20
};

static uint64_t cached_bytes(void)
{
    tenon_pool_totals totals;
    assert_ok(tenon_pool_describe(device, &totals));
    return totals.cached_bytes;
}

static tenon_buffer fill_the_device(void)
{
    tenon_buffer buffer;
    assert_ok(tenon_alloc(stream, "mesh", TENON_I32, BLOCK_BYTES / 4, &buffer));
    toy.capacity_bytes = toy.used_bytes;
    return buffer;
}

static void an_allocation_waits_for_freed_memory_and_takes_its_room(void **state)
{
    (void)state;
    tenon_stream *other = NULL;
    tenon_buffer smaller;
    assert_ok(tenon_stream_create(device, &other));
    assert_ok(TOY_LAUNCH(other, "rest", 0));
    const tenon_buffer mesh = fill_the_device();
    assert_fails(tenon_alloc(stream, "more", TENON_U8, BLOCK_BYTES / 2, &smaller),
                 TENON_ERROR_OUT_OF_MEMORY, "\"more\"", "the toy is full", "\"mesh\" holds");

    assert_ok(TOY_LAUNCH(other, "store", 1, mesh));
    assert_ok(tenon_free(stream, mesh));
    assert_int_equal(cached_bytes(), BLOCK_BYTES);
    assert_ok(tenon_alloc(stream, "more", TENON_U8, BLOCK_BYTES / 2, &smaller));
    assert_int_equal(cached_bytes(), 0);
    assert_int_equal(toy.queued, 0);
}

static void a_kernel_is_loaded_in_the_room_of_freed_memory(void **state)
{
    (void)state;
    tenon_kernel *kernel = NULL;
    const tenon_buffer mesh = fill_the_device();
    assert_fails(tenon_kernel_get(module, "rest", &kernel), TENON_ERROR_OUT_OF_MEMORY, "\"rest\"",
                 "the toy is full");
    assert_ok(tenon_free(stream, mesh));
    assert_ok(tenon_kernel_get(module, "rest", &kernel));
}

static void a_stream_is_made_in_the_room_of_freed_memory(void **state)
{
    (void)state;
    tenon_stream *other = NULL;
    const tenon_buffer mesh = fill_the_device();
    assert_fails(tenon_stream_create(device, &other), TENON_ERROR_OUT_OF_MEMORY, "the toy is full");
    assert_ok(tenon_free(stream, mesh));
    assert_ok(tenon_stream_create(device, &other));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(an_allocation_waits_for_freed_memory_and_takes_its_room),
        TOY_TEST(a_kernel_is_loaded_in_the_room_of_freed_memory),
        TOY_TEST(a_stream_is_made_in_the_room_of_freed_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
