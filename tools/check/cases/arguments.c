/* Every kind of argument reaches the kernel as it was given. */
#include "case.h"
#include "kernels/shared.h"

#include <string.h>

static int64_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void scalars(check_run *run)
{
    const tn_c64 z = {1.5F, -0x1.fffffep100F};
    const int64_t expected[] = {
        INT8_MIN, bits_of(z.re),  bits_of(z.im), 0xfe, -0x1234,    INT64_MIN + 5,
        0xfedc,   bits_of(-0.0F), -0x12345678,   -2,   0xfedcba98, -77};
    const tenon_buffer out = check_buffer(run, TENON_I64, CHECK_COUNT(expected), NULL);
    CHECK_LAUNCH(run, check_kernel(run, "echo_scalars"), tenon_items(1), (int8_t)INT8_MIN, z,
                 (uint8_t)0xfe, (int16_t)-0x1234, INT64_MIN + 5, (uint16_t)0xfedc, -0.0F,
                 -0x12345678, UINT64_MAX - 1, 0xfedcba98U, out, (int8_t)-77);
    check_holds(run, out, expected, "the arguments as the kernel saw them");
}

/* The complex buffer is tried at two offsets, so one is 8 bytes past a multiple of 16. */
static void doubles(check_run *run)
{
    const double parts[] = {1, 2, 0.3, 0.4, 0.5};
    const tenon_buffer reals = check_buffer(run, TENON_F64, CHECK_COUNT(parts), parts);
    const tn_c128 z = {0.1, -1e300};
    const check_precise precise = {3, {5e-300, 0.7}, 1.5F, -0.9};
    for (int first = 0; first < 2; ++first) {
        const double expected[] = {-5,
                                   z.re,
                                   z.im,
                                   2.5,
                                   -0.2,
                                   9,
                                   precise.z.im,
                                   precise.real,
                                   parts[first + 2],
                                   parts[first + 3],
                                   sizeof precise};
        const tenon_buffer out = check_buffer(run, TENON_F64, CHECK_COUNT(expected), NULL);
        tenon_buffer view;
        CHECK_OK(run, tenon_buffer_view(check_slice(run, reals, first, 4), TENON_C128, &view));
        CHECK_LAUNCH(run, check_kernel(run, "echo_doubles"), tenon_items(1), (int8_t)-5, z, 2.5F,
                     0.2, (int8_t)9, TENON_STRUCT_ARG(check_precise, &precise), view, out);
        check_holds(run, out, expected, "the arguments as the kernel saw them");
    }
}

static void structs(check_run *run)
{
    enum {
        ROWS = 3,
        COLUMNS = 10
    };
    const check_triple triple = {{201, 202, 203}};
    check_outer *outers = check_noise(run, ROWS * sizeof *outers);
    int64_t expected[ROWS][COLUMNS];
    for (int i = 0; i < ROWS; ++i) {
        check_outer *outer = &outers[i];
        outer->inner[0].weight = 0.5F + (float)i;
        outer->z.im = -0.25F - (float)i;
        const int64_t row[COLUMNS] = {outer->first,
                                      outer->wide,
                                      outer->inner[1].tag,
                                      bits_of(outer->inner[0].weight),
                                      outer->inner[1].pair[2],
                                      outer->odd,
                                      bits_of(outer->z.im),
                                      outer->last,
                                      triple.byte[i],
                                      7009};
        memcpy(expected[i], row, sizeof row);
    }
    const tenon_buffer array = check_buffer(run, TENON_STRUCT(check_outer), ROWS - 1, outers + 1);
    const tenon_buffer out = check_buffer(run, TENON_I64, (int64_t)ROWS * COLUMNS, NULL);
    CHECK_LAUNCH(run, check_kernel(run, "echo_structs"), tenon_items(ROWS), 7,
                 TENON_STRUCT_ARG(check_triple, &triple), TENON_STRUCT_ARG(check_outer, outers), 9,
                 array, out);
    check_holds(run, out, expected, "the members as the kernel saw them");
}

static void struct_layouts(check_run *run)
{
    const int64_t expected[] = {sizeof(check_triple),
                                sizeof(check_inner),
                                sizeof(check_outer),
                                offsetof(check_outer, wide),
                                offsetof(check_outer, inner[0].weight),
                                offsetof(check_outer, inner[1].pair[1]),
                                offsetof(check_outer, odd),
                                offsetof(check_outer, z),
                                offsetof(check_outer, last)};
    const tenon_buffer out = check_buffer(run, TENON_I64, CHECK_COUNT(expected), NULL);
    CHECK_LAUNCH(run, check_kernel(run, "measure_structs"), tenon_items(1),
                 check_buffer(run, TENON_STRUCT(check_outer), 1, NULL), out);
    check_holds(run, out, expected, "the device's sizes and offsets");
}

/* The argument changes as soon as the launch returns. */
static void large_struct(check_run *run)
{
    const check_large *expected = check_noise(run, sizeof *expected);
    check_large *large = memcpy(check_host(run, sizeof *large), expected, sizeof *large);
    const tenon_buffer out = check_buffer(run, TENON_U32, CHECK_COUNT(large->word), NULL);
    CHECK_LAUNCH(run, check_kernel(run, "echo_large"), tenon_items(out.count),
                 TENON_STRUCT_ARG(check_large, large), out);
    memset(large, 0, sizeof *large);
    check_holds(run, out, expected, "the struct as the kernel saw it");
}

static void assigned_in_the_kernel(check_run *run)
{
    const int64_t count = check_size(run, 100000, 600);
    const check_triple triple = {{10, 20, 30}};
    const tn_c64 z = {1, 100};
    const int32_t sums[] = {1000 + 200 + 10, 1000 + 200 + 25, 1000 + 200 + 30};
    int32_t *expected = check_host(run, (size_t)(count + 1) * sizeof *expected);
    for (int64_t i = 0; i < count; ++i)
        expected[i + 1] = sums[i % 3];
    for (int geometry = 0; geometry < CHECK_GEOMETRIES; ++geometry) {
        const tenon_buffer out = check_zeros(run, TENON_I32, count + 1);
        CHECK_LAUNCH(run, check_kernel(run, "change_arguments"), check_geometry(geometry, count),
                     count, 999, z, TENON_STRUCT_ARG(check_triple, &triple), out);
        check_holds(run, out, expected, "arguments that the kernel changed");
    }
}

static void swap_slices(check_run *run, int64_t first, int64_t count)
{
    enum {
        TYPES = 6,
        LENGTH = 64
    };
    const tenon_type types[TYPES] = {TENON_U8,  TENON_I16, TENON_F32,
                                     TENON_C64, TENON_U64, TENON_STRUCT(check_triple)};
    tenon_buffer wholes[TYPES], slices[TYPES];
    unsigned char *expected[TYPES];
    for (int t = 0; t < TYPES; ++t) {
        const size_t size = tenon_type_size(types[t]), start = (size_t)(first + t) * size;
        const unsigned char *values = check_noise(run, LENGTH * size);
        wholes[t] = check_buffer(run, types[t], LENGTH, values);
        slices[t] = check_slice(run, wholes[t], first + t, count);
        expected[t] = memcpy(check_host(run, LENGTH * size), values, LENGTH * size);
        for (size_t i = 0; i < (size_t)count; ++i)
            memcpy(expected[t] + start + i * size, values + start + ((size_t)count - 1 - i) * size,
                   size);
    }
    CHECK_LAUNCH(run, check_kernel(run, "swap_ends"), tenon_items(LENGTH), count, slices[0],
                 slices[1], slices[2], slices[3], slices[4], slices[5]);
    for (int t = 0; t < TYPES; ++t)
        check_holds(run, wholes[t], expected[t], tenon_type_name(types[t]));
}

static void slices(check_run *run)
{
    for (int64_t first = 0; first < 4; ++first)
        swap_slices(run, first, 37);
}

static void empty_buffers(check_run *run)
{
    swap_slices(run, 3, 0);
    tenon_buffer empty;
    CHECK_OK(run, tenon_alloc(run->stream, "empty", TENON_U32, 0, &empty));
    CHECK_LAUNCH(run, check_kernel(run, "advance"), tenon_items(64), 0, 1, 1, empty, empty);
    CHECK_OK(run, tenon_free(run->stream, empty));
}

static void two_slices_of_one_buffer(check_run *run)
{
    enum {
        HALF = 33
    };
    uint32_t *values = check_noise(run, sizeof *values * 2 * HALF);
    const tenon_buffer both = check_buffer(run, TENON_U32, INT64_C(2) * HALF, values);
    CHECK_LAUNCH(run, check_kernel(run, "advance"), tenon_items(HALF), HALF, 0, 0,
                 check_slice(run, both, HALF, HALF), check_slice(run, both, 0, HALF));
    memcpy(values, values + HALF, HALF * sizeof *values);
    check_holds(run, both, values, "one half copied to the other");
}

static const check_case cases[] = {
    {"scalars", scalars, 0, 0},
    {"doubles", doubles, 0, CHECK_FP64},
    {"structs", structs, 0, 0},
    {"struct_layouts", struct_layouts, 0, 0},
    {"large_struct", large_struct, 0, 0},
    {"assigned_in_the_kernel", assigned_in_the_kernel, 0, 0},
    {"slices", slices, 0, 0},
    {"empty_buffers", empty_buffers, 0, 0},
    {"two_slices_of_one_buffer", two_slices_of_one_buffer, 0, 0},
};

CHECK_TOPIC("arguments", cases)
