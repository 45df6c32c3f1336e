/* Compaction, histograms and random fills. */
#include "fixture.h"

#include <tenon/kernel/random.h>

#include <fenv.h>
#include <float.h>

__extension__ typedef __int128 int128;

static void check_compaction(tenon_type type, int64_t n, uint64_t eighths)
{
    sample in = sample_make("in", type, n, ANY_BITS);
    sample out = sample_make("out", type, n, FEW_VALUES);
    sample flags = sample_make("flags", draw() % 3 ? TENON_U8 : TENON_I32, n, FEW_VALUES);
    sample count = sample_make("count", TENON_I64, 1, ANY_BITS);
    count.bits[0] = 0;
    for (int64_t i = 0; i < n; ++i) {
        const uint64_t dice = draw();
        flags.bits[i] = (uint64_t)(dice % 8 < eighths) << dice / 8 % bits_in(flags.buffer.type);
        if (flags.bits[i])
            out.bits[count.bits[0]++] = in.bits[i];
    }
    sample_store(&flags);
    assert_ok(tenon_algo_compact(stream, out.buffer, count.buffer, in.buffer, flags.buffer));
    sample_expect(&count, "count", false);
    sample_expect(&out, "compaction", false);
    sample_free(&in);
    sample_free(&out);
    sample_free(&flags);
    sample_free(&count);
}

static void compaction_keeps_the_flagged_in_order(void **state)
{
    (void)state;
    static const uint64_t eighths[] = {0, 1, 4, 7, 8};
    EACH_TYPE(type)
        EACH_SIZE(n, 2)
            check_compaction(type, n, eighths[draw() % COUNT_OF(eighths)]);
    check_compaction(TENON_U64, support_size(device, 2200001, 9000), 3);
    if (is_gpu())
        check_compaction(TENON_U64, 8400001, 5);
}

static int128 integer_in(tenon_type type, uint64_t bits)
{
    return type == TENON_I32 ? (int32_t)bits : type == TENON_I64 ? (int64_t)bits : (int128)bits;
}

static tenon_arg bound_at(int128 value)
{
    return value < 0 ? TENON_ARG((int64_t)value) : TENON_ARG((uint64_t)value);
}

static sample make_counts(int64_t bins)
{
    sample counts = sample_make("counts", draw() % 2 ? TENON_U32 : TENON_I64, bins, ANY_BITS);
    memset(counts.bits, 0, (size_t)bins * sizeof *counts.bits);
    return counts;
}

static int64_t some_bins(void)
{
    static const int64_t bins[] = {1, 7, 256, 1000, 4096, 4097, 16385};
    return bins[draw() % COUNT_OF(bins)];
}

/* Half the elements lie at the edge of a bin, or just below it. */
static void check_integer_histogram(tenon_type type, int64_t n)
{
    const int128 values = (int128)1 << bits_in(type), least = is_signed(type) ? -values / 2 : 0;
    const int128 most = type == TENON_U64 ? values - 1 : values;
    const int128 width = draw() % 4 ? 1 + (draw() >> draw() % 64) % most : most;
    const int128 low = least + draw() % (most - width + 1);
    const int64_t bins = some_bins();
    sample in = sample_make("in", type, n, ANY_BITS), counts = make_counts(bins);
    for (int64_t i = 0; i < n; ++i) {
        const int128 edge = low + (width * (draw() % (uint64_t)(bins + 1)) + bins - 1) / bins;
        if (i % 2)
            in.bits[i] = (uint64_t)((edge - draw() % 2) & (values - 1));
        const int128 offset = integer_in(type, in.bits[i]) - low;
        if (offset >= 0 && offset < width)
            ++counts.bits[offset * bins / width];
    }
    sample_store(&in);
    assert_ok(tenon_algo_histogram(stream, counts.buffer, in.buffer, bound_at(low),
                                   bound_at(low + width)));
    sample_expect(&counts, "histogram", false);
    sample_free(&in);
    sample_free(&counts);
}

/* Bins are a quarter wide, and the elements that are meant for them are exact eighths. */
static void check_floating_histogram(tenon_type type, int64_t n)
{
    const int64_t bins = some_bins();
    const double low = -3, high = low + (double)bins / 4;
    const long double strays[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, high, low - 0.125};
    sample in = sample_make("in", type, n, FEW_VALUES), counts = make_counts(bins);
    for (int64_t i = 0; i < n; ++i) {
        const uint64_t eighths = draw() % (2 * (uint64_t)bins);
        in.bits[i] = bits_of(type, i % 5 == 1 ? strays[draw() % COUNT_OF(strays)]
                                              : low + (double)eighths / 8);
        counts.bits[eighths / 2] += i % 5 != 1;
    }
    sample_store(&in);
    assert_ok(
        tenon_algo_histogram(stream, counts.buffer, in.buffer, TENON_ARG(-3), TENON_ARG(high)));
    sample_expect(&counts, "histogram", false);
    sample_free(&in);
    sample_free(&counts);
}

static void histograms_count_each_element_in_its_bin(void **state)
{
    (void)state;
    EACH_TYPE(type)
        EACH_SIZE(n, 1)
            (is_real(type) ? check_floating_histogram : check_integer_histogram)(type, n);
}

/* Here 1 - 2^-24 + 1 rounds up to the width, and 0.1 to another float in each direction. */
static void rounding_loses_no_element_in_any_mode(void **state)
{
    (void)state;
    const float values[] = {0x1.fffffep-1F, -1, 0.1F};
    const int32_t whole[] = {1, 2}, part[] = {1, 1};
    int32_t found[2];
    const tenon_buffer in = support_upload(stream, "in", TENON_F32, 3, values);
    const tenon_buffer counts = support_upload(stream, "counts", TENON_I32, 2, whole);
    assert_ok(tenon_algo_histogram(stream, counts, in, TENON_ARG(-1), TENON_ARG(1)));
    assert_ok(tenon_download(stream, found, counts, sizeof found));
    assert_memory_equal(found, whole, sizeof found);

    assert_int_equal(fesetround(FE_UPWARD), 0);
    const tenon_status status =
        tenon_algo_histogram(stream, counts, in, TENON_ARG(0x1.99999a1p-4), TENON_ARG(1));
    const int mode = fegetround();
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_ok(status);
    assert_int_equal(mode, FE_UPWARD);
    assert_ok(tenon_download(stream, found, counts, sizeof found));
    assert_memory_equal(found, part, sizeof found);
    assert_ok(tenon_free(stream, in));
    assert_ok(tenon_free(stream, counts));
}

static void check_fill(tenon_type type, int64_t n)
{
    const uint64_t seed = draw(), sequence = draw();
    tn_random dice = tn_make_random(seed, sequence);
    sample out = sample_make("out", type, n, ANY_BITS);
    assert_ok(tenon_algo_fill_uniform(stream, out.buffer, seed, sequence));
    for (int64_t i = 0; i < n; ++i) {
        if (is_real(type))
            out.bits[i] = bits_of(type, type == TENON_F32 ? tn_uniform_float(&dice)
                                                          : tn_uniform_double(&dice));
        else
            out.bits[i] = bits_in(type) == 32 ? tn_random_uint32(&dice) : tn_random_uint64(&dice);
    }
    sample_expect(&out, "uniform", false);
    sample_free(&out);
}

static void check_normal_fill(tenon_type type, int64_t n)
{
    tn_random dice = tn_make_random(5, 6);
    sample out = sample_make("out", type, n, ANY_BITS);
    assert_ok(tenon_algo_fill_normal(stream, out.buffer, 5, 6));
    uint64_t *found = sample_fetch(&out);
    float narrow[2] = {0};
    double wide[2] = {0};
    for (int64_t i = 0; i < n; ++i) {
        if (i % 2 == 0 && type == TENON_F32)
            tn_normal_pair_float(&dice, &narrow[0], &narrow[1]);
        else if (i % 2 == 0)
            tn_normal_pair_double(&dice, &wide[0], &wide[1]);
        const long double error = value_of(type, found[i]) - (narrow[i % 2] + wide[i % 2]);
        assert_true(fabsl(error) < 300 * (type == TENON_F32 ? FLT_EPSILON : DBL_EPSILON));
    }
    free(found);
    sample_free(&out);
}

static void fills_give_the_numbers_of_a_sequence(void **state)
{
    (void)state;
    static const int64_t counts[] = {0, 1, 4, 1023};
    EACH_TYPE(type)
        for (size_t i = 0; i < COUNT_OF(counts); ++i) {
            check_fill(type, counts[i]);
            if (is_real(type))
                check_normal_fill(type, counts[i]);
        }
}

int run_elements(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compaction_keeps_the_flagged_in_order),
        cmocka_unit_test(histograms_count_each_element_in_its_bin),
        cmocka_unit_test(rounding_loses_no_element_in_any_mode),
        cmocka_unit_test(fills_give_the_numbers_of_a_sequence),
    };
    return cmocka_run_group_tests_name("elements", tests, NULL, NULL);
}
