/* Sizes, slices, views, copies and fills. */
#include "launch/fixture.h"

#include <complex.h>
#include <string.h>

TN_STRUCT(three_bytes, (uint8_t byte[3];));
TN_STRUCT(bulky, (int32_t word[150];));

static void bytes_and_elements_are_not_confused(void **state)
{
    (void)state;
    double host[80] = {1, 2, 3};
    const tenon_buffer ten = zeros("ten", TENON_F64, 10);
    assert_fails(tenon_upload(stream, ten, host, 10), TENON_ERROR_INVALID_ARGUMENT, "\"ten\"",
                 "10 bytes", "80", "bytes, not elements");
    assert_fails(tenon_download(stream, host, zeros("eighty", TENON_F64, 80), 80),
                 TENON_ERROR_INVALID_ARGUMENT, "80 bytes", "640");
    assert_fails(tenon_upload(stream, ten, host, 88), TENON_ERROR_INVALID_ARGUMENT, "88", "80");
    assert_fails(tenon_upload(stream, ten, NULL, 80), TENON_ERROR_INVALID_ARGUMENT, "null");
    assert_true(host[0] == 1);
    assert_ok(tenon_download(stream, host, ten, 80));
    assert_true(host[0] == 0);
}

static void a_size_that_overflows_or_is_negative_is_refused(void **state)
{
    (void)state;
    tenon_buffer buffer;
    assert_fails(tenon_alloc(stream, "vast", TENON_F64, INT64_MAX / 4, &buffer),
                 TENON_ERROR_INVALID_ARGUMENT, "\"vast\"", "overflows");
    assert_fails(tenon_alloc(stream, "x", TENON_F64, -1, &buffer), TENON_ERROR_INVALID_ARGUMENT,
                 "-1");
    assert_fails(tenon_alloc(stream, "x", 0, 1, &buffer), TENON_ERROR_INVALID_ARGUMENT, "type");
    assert_fails(tenon_alloc(stream, "edge", TENON_U8, INT64_MAX, &buffer),
                 TENON_ERROR_OUT_OF_MEMORY, "\"edge\"");
    assert_int_equal(buffer.allocation, 0);
}

static void a_slice_past_the_end_is_refused_with_both_extents(void **state)
{
    (void)state;
    const tenon_buffer all = zeros("all", TENON_I32, 10);
    tenon_buffer slice;
    assert_fails(tenon_buffer_slice(all, 7, 4, &slice), TENON_ERROR_INVALID_ARGUMENT,
                 "4 elements from 7", "has 10");
    assert_fails(tenon_buffer_slice(all, 1, INT64_MAX, &slice), TENON_ERROR_INVALID_ARGUMENT,
                 "has 10");
    assert_fails(tenon_buffer_slice(all, -1, 1, &slice), TENON_ERROR_INVALID_ARGUMENT, "from -1");
    assert_ok(tenon_buffer_slice(all, 10, 0, &slice));
    assert_ok(tenon_buffer_slice(all, 1, 4, &slice));
    assert_fails(tenon_free(stream, slice), TENON_ERROR_INVALID_ARGUMENT, "slice of \"all\"");
    assert_fails(tenon_buffer_view(slice, TENON_F64, &slice), TENON_ERROR_INVALID_ARGUMENT,
                 "at byte 4", "aligned to 8");
    assert_ok(tenon_free(stream, all));
    assert_fails(tenon_free(stream, all), TENON_ERROR_STALE_HANDLE, "freed");
}

static void a_refused_copy_writes_nothing(void **state)
{
    (void)state;
    int32_t host[6] = {1, 2, 3, 4, 5, 6};
    const tenon_buffer all = support_upload(stream, "all", TENON_I32, 6, host);
    tenon_buffer low, high, middle;
    assert_ok(tenon_buffer_slice(all, 0, 3, &low));
    assert_ok(tenon_buffer_slice(all, 3, 3, &high));
    assert_ok(tenon_buffer_slice(all, 2, 3, &middle));
    assert_fails(tenon_copy(stream, low, zeros("long", TENON_I32, 4)), TENON_ERROR_INVALID_ARGUMENT,
                 "has 3 elements", "\"long\" has 4");
    assert_fails(tenon_copy(stream, low, zeros("real", TENON_F32, 3)), TENON_ERROR_INVALID_ARGUMENT,
                 "int32_t", "float");
    assert_fails(tenon_copy(stream, low, middle), TENON_ERROR_INVALID_ARGUMENT, "overlap");
    assert_ok(tenon_copy(stream, high, low));
    assert_ok(tenon_download(stream, host, all, sizeof host));
    assert_memory_equal(host, ((int32_t[]){1, 2, 3, 1, 2, 3}), sizeof host);
}

/* Fills the middle three of five elements. */
static void assert_fills(tenon_type type, tenon_arg value, const void *element)
{
    const size_t size = tenon_type_size(type);
    uint8_t expected[5 * sizeof(bulky)];
    uint8_t found[sizeof expected];
    memset(expected, 0xa5, sizeof expected);
    const tenon_buffer all = support_upload(stream, "all", type, 5, expected);
    tenon_buffer middle;
    assert_ok(tenon_buffer_slice(all, 1, 3, &middle));
    assert_ok(tenon_fill(stream, middle, value));
    assert_ok(tenon_download(stream, found, all, 5 * size));
    for (size_t i = 1; i <= 3; ++i)
        memcpy(expected + i * size, element, size);
    assert_memory_equal(found, expected, 5 * size);
}

static void a_fill_converts_as_a_launch_does(void **state)
{
    (void)state;
    const three_bytes small = {{1, 2, 3}};
    bulky large;
    for (int i = 0; i < 150; ++i)
        large.word[i] = -i;
    assert_fills(TENON_I8, TENON_ARG(-7), &(int8_t){-7});
    assert_fills(TENON_U16, TENON_ARG(513), &(uint16_t){513});
    assert_fills(TENON_F32, TENON_ARG(0.25), &(float){0.25F});
    assert_fills(TENON_F64, TENON_ARG(3), &(double){3});
    assert_fills(TENON_C64, TENON_ARG(1 + 2.0 * I), &(tn_c64){1, 2});
    assert_fills(TENON_C128, TENON_ARG(1234 + 5678.0 * I), &(tn_c128){1234, 5678});
    assert_fills(TENON_STRUCT(three_bytes), TENON_STRUCT_ARG(three_bytes, &small), &small);
    assert_fills(TENON_STRUCT(bulky), TENON_STRUCT_ARG(bulky, &large), &large);

    tenon_buffer buffer;
    assert_fails(tenon_alloc_filled(stream, "ids", TENON_I32, 4, TENON_ARG(0.5), &buffer),
                 TENON_ERROR_SIGNATURE, "\"ids\"", "never converts to an integer");
    assert_int_equal(buffer.allocation, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_and_elements_are_not_confused),
        cmocka_unit_test(a_size_that_overflows_or_is_negative_is_refused),
        cmocka_unit_test(a_slice_past_the_end_is_refused_with_both_extents),
        cmocka_unit_test(a_refused_copy_writes_nothing),
        cmocka_unit_test(a_fill_converts_as_a_launch_does),
    };
    return RUN_ON_DEVICE(tests);
}
