/* Allocation, transfers, copies and fills. */
#include "case.h"
#include "kernels/shared.h"

#include <string.h>

enum {
    UPLOAD,
    DOWNLOAD,
    COPY
};

/* Moves `count` bytes from one offset to another, and checks all the bytes around them. */
static void move(check_run *run, int64_t from, int64_t to, int64_t count)
{
    const int64_t length = count + 32;
    unsigned char *source = check_noise(run, (size_t)length);
    if (run->variant == DOWNLOAD) {
        const tenon_buffer origin = check_buffer(run, TENON_U8, length, source);
        check_holds(run, check_slice(run, origin, from, count), source + from, "a download");
        return;
    }
    unsigned char *expected = memset(check_host(run, (size_t)length), CHECK_POISON, (size_t)length);
    memcpy(expected + to, source + from, (size_t)count);
    const tenon_buffer whole = check_buffer(run, TENON_U8, length, NULL);
    const tenon_buffer target = check_slice(run, whole, to, count);
    if (run->variant == UPLOAD) {
        CHECK_OK(run, tenon_upload(run->stream, target, source + from, (size_t)count));
        memset(source, 0, (size_t)length); /* the caller may reuse it at once */
    } else {
        const tenon_buffer origin = check_buffer(run, TENON_U8, length, source);
        CHECK_OK(run, tenon_copy(run->stream, target, check_slice(run, origin, from, count)));
    }
    check_holds(run, whole, expected, run->variant == UPLOAD ? "an upload" : "a copy");
}

static void transfers(check_run *run)
{
    static const int64_t counts[] = {0, 1, 3, 16, 255, 4097};
    for (size_t c = 0; c < CHECK_COUNT(counts); ++c)
        for (int64_t offset = 0; offset < 16; offset += check_size(run, 1, 5))
            move(run, offset, 15 * offset % 16, counts[c]);
    move(run, 7, 2, check_size(run, 300001, 20001));
    move(run, 15, 15, check_size(run, (9 << 20) + 5, 70001));
}

static void copy_within_a_buffer(check_run *run)
{
    enum {
        COUNT = 1001
    };
    uint16_t *values = check_noise(run, sizeof *values * 2 * COUNT);
    const tenon_buffer both = check_buffer(run, TENON_U16, INT64_C(2) * COUNT, values);
    CHECK_OK(run, tenon_copy(run->stream, check_slice(run, both, COUNT, COUNT),
                             check_slice(run, both, 0, COUNT)));
    memcpy(values + COUNT, values, COUNT * sizeof *values);
    check_holds(run, both, values, "a copy");
}

static void allocations_are_distinct(check_run *run)
{
    enum {
        BUFFERS = 48
    };
    tenon_buffer buffers[BUFFERS];
    const void *values[BUFFERS];
    for (int i = 0; i < BUFFERS; ++i) {
        const int64_t count =
            1 + (int64_t)(check_random(run) % (16U << i % check_size(run, 18, 8)));
        values[i] = check_noise(run, (size_t)count);
        buffers[i] = check_buffer(run, TENON_U8, count, values[i]);
    }
    for (int i = 0; i < BUFFERS; ++i)
        check_holds(run, buffers[i], values[i], "a buffer among others");
}

static void too_large_an_allocation(check_run *run)
{
    tenon_buffer buffer;
    CHECK_REFUSED(run, tenon_alloc(run->stream, "vast", TENON_U8, INT64_C(1) << 60, &buffer),
                  TENON_ERROR_OUT_OF_MEMORY);
    const void *values = check_noise(run, 100);
    check_holds(run, check_buffer(run, TENON_U8, 100, values), values, "the next allocation");
}

static void fill_with(check_run *run, tenon_type type, tenon_arg value, const void *element)
{
    const size_t size = tenon_type_size(type);
    const int64_t counts[] = {0, 1, 7, 18, check_size(run, 400009, 2003) / (int64_t)size};
    for (size_t c = 0; c < CHECK_COUNT(counts); ++c) {
        const int64_t first = (int64_t)c, length = first + counts[c];
        unsigned char *expected = check_host(run, (size_t)length * size);
        const tenon_buffer whole = check_buffer(run, type, length, expected);
        for (int64_t i = first; i < length; ++i)
            memcpy(expected + (size_t)i * size, element, size);
        CHECK_OK(run, tenon_fill(run->stream, check_slice(run, whole, first, counts[c]), value));
        check_holds(run, whole, expected, tenon_type_name(type));
    }
}

#define FILL(run, type, code, ...)                      \
    do {                                                \
        const type value = __VA_ARGS__;                 \
        fill_with(run, code, TENON_ARG(value), &value); \
    } while (0)

/* Filling needs no arithmetic, so doubles serve on every device. */
static void fill_scalars(check_run *run)
{
    FILL(run, int8_t, TENON_I8, -3);
    FILL(run, uint16_t, TENON_U16, 0x1234);
    FILL(run, int32_t, TENON_I32, -0x12345678);
    FILL(run, uint32_t, TENON_U32, 0x77777777);
    FILL(run, uint64_t, TENON_U64, 0xfedcba9876543210);
    FILL(run, float, TENON_F32, -0.0F);
    FILL(run, double, TENON_F64, 0.1);
    FILL(run, tn_c64, TENON_C64, {0.1F, -7});
    FILL(run, tn_c128, TENON_C128, {-0.1, 1e100});
}

static void fill_structs(check_run *run)
{
    const tenon_type types[] = {TENON_STRUCT(check_triple), TENON_STRUCT(check_peak),
                                TENON_STRUCT(check_large)};
    for (size_t t = 0; t < CHECK_COUNT(types); ++t) {
        const void *element = check_noise(run, tenon_type_size(types[t]));
        fill_with(run, types[t], tenon_arg_struct(types[t], element), element);
    }
}

static const check_case cases[] = {
    {"upload", transfers, UPLOAD, 0},
    {"download", transfers, DOWNLOAD, 0},
    {"copy", transfers, COPY, 0},
    {"copy_within_a_buffer", copy_within_a_buffer, 0, 0},
    {"allocations_are_distinct", allocations_are_distinct, 0, 0},
    {"too_large_an_allocation", too_large_an_allocation, 0, 0},
    {"fill_scalars", fill_scalars, 0, 0},
    {"fill_structs", fill_structs, 0, 0},
};

CHECK_TOPIC("memory", cases)
