/* tn_rsqrt, tn_sincos, the bit functions, and loops under a hint to unroll them. */
#include "reference.h"

#include "kernels/shared.h"

#include <float.h>
#include <math.h>

/* The bounds are those of docs/functions.md. A device may flush subnormal floats, so none is given.
 */
static void floating(check_run *run)
{
    static const char *const names[] = {"tn_rsqrt", "tn_sincos's sine", "tn_sincos's cosine"};
    static const double bounds[] = {2, 4, 4};
    static const double special[] = {0, -0.0, INFINITY, -INFINITY, NAN, 1, -1, FLT_MIN, FLT_MAX};
    const tenon_type type = (tenon_type)run->variant;
    tenon_kernel *kernel = check_newer_typed_kernel(run, "rsqrt_sincos", type);
    const int64_t n = check_size(run, 20011, 301), range = type == TENON_F32 ? 100 : 950;
    void *x = check_host(run, (size_t)n * sizeof(double));
    for (int64_t i = 0; i < n; ++i) {
        const int exponent = (int)(number_random(run) * (i % 2 ? 6 : (long double)range));
        const long double size = ldexpl(1.5L + number_random(run) / 2, exponent);
        number_store(type, x, i,
                     i < (int64_t)CHECK_COUNT(special) ? special[i]
                     : i % 5                           ? size
                                                       : -size);
    }
    const tenon_buffer answers = check_buffer(run, type, 3 * n, NULL);
    CHECK_LAUNCH(run, kernel, tenon_items(n), n, check_buffer(run, type, n, x), answers);

    const void *all = check_read(run, answers);
    double worst[3] = {0};
    for (int64_t i = 0; i < n; ++i) {
        const long double given = creall(number_load(type, x, i));
        const long double exact[] = {1 / sqrtl(given), sinl(given), cosl(given)};
        for (int f = 0; f < 3; ++f) {
            const long double found = creall(number_load(type, all, f * n + i));
            const double error = reference_real_error(type, found, exact[f]);
            CHECK_THAT(run, error <= bounds[f], "%s of %La is %La, which is %.3g ulps from %La",
                       names[f], given, found, error, exact[f]);
            worst[f] = fmax(worst[f], error);
        }
    }
    check_note(run, "ulps: rsqrt %.2f, sine %.2f, cosine %.2f", worst[0], worst[1], worst[2]);
}

__extension__ typedef unsigned __int128 product;

static uint64_t high_half(uint64_t a, uint64_t b, unsigned bits, bool is_signed)
{
    const product sign = is_signed ? (product)1 << (bits - 1) : 0;
    return (uint64_t)(((a ^ sign) - sign) * ((b ^ sign) - sign) >> bits);
}

/* Zero, all ones, each single bit, and random runs of bits. */
static uint64_t pattern(check_run *run, int64_t i, unsigned bits)
{
    const uint64_t mask = UINT64_MAX >> (64 - bits), noise = check_random(run) & mask;
    if (i < 2)
        return i ? mask : 0;
    if (i < 2 + bits)
        return (uint64_t)1 << (i - 2);
    const unsigned shift = (unsigned)(check_random(run) % bits);
    return i % 3 == 0 ? noise : i % 3 == 1 ? noise >> shift : noise << shift & mask;
}

static void bit_functions(check_run *run)
{
    const tenon_type type = (tenon_type)run->variant;
    tenon_kernel *kernel = check_newer_typed_kernel(run, "bits", type);
    const bool is_signed = type == TENON_I32 || type == TENON_I64;
    const size_t size = tenon_type_size(type);
    const unsigned bits = 8 * (unsigned)size;
    const int64_t n = check_size(run, 5003, 203);
    void *a = check_host(run, (size_t)n * size), *b = check_host(run, (size_t)n * size);
    void *expected = check_host(run, 5 * (size_t)n * size);
    for (int64_t i = 0; i < n; ++i) {
        const uint64_t x = pattern(run, i, bits), y = pattern(run, i < 100 ? i % 2 : i + 1, bits);
        uint64_t row[] = {0, bits, bits, high_half(x, y, bits, is_signed),
                          high_half(x, 1000003, bits, is_signed)};
        for (unsigned k = 0; k < bits; ++k) {
            row[0] += x >> k & 1;
            row[1] = x >> k & 1 ? bits - 1 - k : row[1];
            row[2] = x >> k & 1 && row[2] == bits ? k : row[2];
        }
        number_store_word(a, size, i, x);
        number_store_word(b, size, i, y);
        for (int k = 0; k < 5; ++k)
            number_store_word(expected, size, 5 * i + k, row[k]);
    }
    const tenon_buffer answers = check_buffer(run, type, 5 * n, NULL);
    CHECK_LAUNCH(run, kernel, tenon_items(n), n, check_buffer(run, type, n, a),
                 check_buffer(run, type, n, b), answers);
    check_holds(run, answers, expected, "rows of tn_popcount, tn_clz, tn_ctz and two of tn_mul_hi");
}

static uint32_t hash_without_hints(uint32_t i)
{
    uint32_t hash = i;
    for (uint32_t j = 0; j < 5; ++j) {
        for (uint32_t k = 0; k < j; ++k)
            hash = hash * 31 + j * k;
    }
    for (uint32_t j = 0; i % 2 && j < i % 11; ++j)
        hash = hash * 33 + j;
    for (bool goes_on = i % 2 == 0; goes_on; goes_on = hash % 4 == 0)
        hash = hash * 35 + 1;
    for (uint32_t left = i % 7; left > 0 && left != 5; --left)
        hash = hash * 37 + left - 1;
    do
        ++hash;
    while (hash % 3 != 0);
    return hash + (5 - hash % 5) % 5;
}

static void unrolling_changes_no_result(check_run *run)
{
    tenon_kernel *kernel = check_newer_kernel(run, "unrolled");
    uint32_t expected[2 * 7 * 11];
    const int64_t n = CHECK_COUNT(expected);
    for (uint32_t i = 0; i < n; ++i)
        expected[i] = hash_without_hints(i);
    const tenon_buffer answers = check_buffer(run, TENON_U32, n, NULL);
    CHECK_LAUNCH(run, kernel, tenon_items(n), n, answers);
    check_holds(run, answers, expected, "the hashes");
}

static const check_case cases[] = {
    {"rsqrt_sincos_float", floating, TENON_F32, 0},
    {"rsqrt_sincos_double", floating, TENON_F64, CHECK_FP64},
    {"bits_int32", bit_functions, TENON_I32, 0},
    {"bits_uint32", bit_functions, TENON_U32, 0},
    {"bits_int64", bit_functions, TENON_I64, 0},
    {"bits_uint64", bit_functions, TENON_U64, 0},
    {"unrolling_changes_no_result", unrolling_changes_no_result, 0, 0},
};

CHECK_TOPIC("functions", cases)
