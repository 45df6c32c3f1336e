/* The host memory that the core holds, over a long run and at ten times the size. */
#include "base/text.h"
#include "toy.h"

#include <malloc.h>
#include <stdio.h>

/* A sanitizer replaces malloc, and keeps the count itself. */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

static int64_t heap_bytes(void)
{
    if (__sanitizer_get_current_allocated_bytes)
        return (int64_t)__sanitizer_get_current_allocated_bytes();
    const struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
}

static void churn(int rounds)
{
    tenon_kernel *store = support_kernel(module, "store");
    for (int i = 0; i < rounds; ++i) {
        tenon_buffer buffer;
        assert_ok(tenon_alloc(stream, "scratch", TENON_I32, 1 + i % 1000, &buffer));
        assert_ok(TENON_LAUNCH(stream, store, tenon_items(1), i, buffer));
        assert_ok(tenon_free(stream, buffer));
    }
}

static void a_million_launches_and_allocations_leave_memory_flat(void **state)
{
    (void)state;
    churn(1000);
    const int64_t before = heap_bytes();
    assert_true(before > 0);
    churn(1000000);
    assert_int_equal(heap_bytes(), before);
}

static int64_t bytes_for_buffers(int count)
{
    const int64_t before = heap_bytes();
    for (int i = 0; i < count; ++i) {
        char label[32];
        tenon_buffer buffer;
        snprintf(label, sizeof label, "patch %d of %d", i, count);
        assert_ok(tenon_alloc(stream, label, TENON_I32, 1, &buffer));
    }
    return heap_bytes() - before;
}

static int64_t bytes_for_kernels(int count)
{
    text manifest = {0};
    for (int i = 0; i < count; ++i)
        text_add(&manifest, "kernel k%d (int64_t n, const float *x, float *y)\n", i);
    const int64_t before = heap_bytes();
    tenon_module *many = toy_load(device, text_string(&manifest));
    for (int i = 0; i < count; ++i) {
        char name[32];
        snprintf(name, sizeof name, "k%d", i);
        (void)support_kernel(many, name);
    }
    const int64_t bytes = heap_bytes() - before;
    assert_ok(tenon_module_unload(many));
    text_release(&manifest);
    return bytes;
}

static void assert_in_proportion(int64_t (*bytes_for)(int count), int count)
{
    const int64_t usual = bytes_for(count);
    assert_in_range(bytes_for(10 * count), 8 * usual, 12 * usual);
}

static void ten_times_the_buffers_take_ten_times_the_memory(void **state)
{
    (void)state;
    assert_in_proportion(bytes_for_buffers, 10000);
}

static void ten_times_the_kernels_take_ten_times_the_memory(void **state)
{
    (void)state;
    assert_in_proportion(bytes_for_kernels, 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TOY_TEST(a_million_launches_and_allocations_leave_memory_flat),
        TOY_TEST(ten_times_the_buffers_take_ten_times_the_memory),
        TOY_TEST(ten_times_the_kernels_take_ten_times_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
