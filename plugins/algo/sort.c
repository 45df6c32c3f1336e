/* The radix sort. Each pass moves the elements between the caller's buffers and spare ones. */
#include "checks.h"
#include "folds.h"
#include "operations.h"

enum {
    LOOK_BACK_LIMIT = 1 << 30, /* a status has 30 bits for a count */
    TOTAL_RUNS = 512           /* the groups that count all digits, each with atomics at its end */
};

typedef struct sorting {
    algo_call *call;
    algo_pass bits; /* all that are sorted by */
    algo_coding coding;
    int64_t count;
    int passes;
    tenon_buffer keys[2], values[2]; /* as words: the caller's, and the spare ones */
} sorting;

/* Where a scatter's groups learn their places, as in SCATTER_PARAMETERS. */
typedef struct places {
    int32_t start;
    tenon_buffer table, totals, state;
} places;

static places places_from(int32_t start, tenon_buffer any)
{
    return (places){start, unused(any, TENON_U64), unused(any, TENON_U32), unused(any, TENON_U32)};
}

static algo_pass digit_of(const sorting *sort, int pass)
{
    algo_pass digit = sort->bits;
    digit.first_bit += pass * ALGO_DIGIT_BITS;
    digit.end_bit = tn_min(digit.end_bit, digit.first_bit + ALGO_DIGIT_BITS);
    return digit;
}

static tenon_status count_digits(const sorting *sort, algo_runs cut, algo_pass bits, places to,
                                 int from)
{
    TRY_LAUNCH_RUNS(sort->call, KERNEL_COUNT_DIGITS, NO_SUFFIX, cut,
                    TENON_STRUCT_ARG(algo_pass, &bits), CODING(sort->coding), to.start,
                    sort->keys[from], to.table, to.totals);
    return TENON_OK;
}

static tenon_status scatter(const sorting *sort, algo_runs cut, algo_pass bits, places by, int from)
{
    const bool is_plain = ALGO_GROUP > 1 && bits.key_words == 1 && bits.value_words == 0;
    TRY_LAUNCH_RUNS(sort->call, is_plain ? KERNEL_SCATTER_PLAIN : KERNEL_SCATTER, NO_SUFFIX, cut,
                    TENON_STRUCT_ARG(algo_pass, &bits), CODING(sort->coding), by.start, by.table,
                    by.totals, by.state, sort->keys[from], sort->values[from], sort->keys[!from],
                    sort->values[!from]);
    return TENON_OK;
}

static tenon_status sort_by_scans(const sorting *sort)
{
    const algo_runs cut = cut_into_runs(sort->count, ALGO_SORT_TILE, ALGO_MOST_SORT_RUNS);
    places by = places_from(ALGO_FROM_PREFIXES, sort->keys[0]);
    tenon_buffer workspace;
    TRY(call_borrow(sort->call, "algo digit counts", TENON_U64, ALGO_DIGITS * cut.runs, &by.table));
    TRY(scan_prepare(sort->call, by.table, &workspace));
    for (int pass = 0; pass < sort->passes; ++pass) {
        TRY(count_digits(sort, cut, digit_of(sort, pass), by, pass % 2));
        TRY(scan_counts(sort->call, by.table, workspace));
        TRY(scatter(sort, cut, digit_of(sort, pass), by, pass % 2));
    }
    return TENON_OK;
}

/* Onesweep (Adinets and Merrill, 2022): one count serves all passes. The zeros hold the totals of
 * each pass, and then for each pass a row for its counter of tiles and a row for each tile. */
static tenon_status sort_by_look_back(const sorting *sort)
{
    const algo_runs tiles = cut_into_runs(sort->count, ALGO_SORT_TILE, INT64_MAX);
    const int64_t totals = sort->passes * ALGO_DIGITS, state = (1 + tiles.runs) * ALGO_DIGITS;
    places by = places_from(ALGO_FROM_LOOK_BACK, sort->keys[0]);
    tenon_buffer zeros;
    TRY(call_borrow(sort->call, "algo look-back", TENON_U32, totals + sort->passes * state,
                    &zeros));
    TRY(tenon_fill(sort->call->stream, zeros, TENON_ARG(0)));
    TRY(tenon_buffer_slice(zeros, 0, totals, &by.totals));
    TRY(count_digits(sort, cut_into_runs(sort->count, 2048, TOTAL_RUNS), sort->bits, by, 0));
    for (int pass = 0; pass < sort->passes; ++pass) {
        TRY(tenon_buffer_slice(zeros, pass * ALGO_DIGITS, ALGO_DIGITS, &by.totals));
        TRY(tenon_buffer_slice(zeros, totals + pass * state, state, &by.state));
        TRY(scatter(sort, tiles, digit_of(sort, pass), by, pass % 2));
    }
    return TENON_OK;
}

static tenon_status sort_words(sorting *sort)
{
    algo_call *call = sort->call;
    if (ALGO_GROUP > 1 && sort->count <= ALGO_SORT_TILE)
        return scatter(sort, cut_into_runs(sort->count, ALGO_SORT_TILE, 1), sort->bits,
                       places_from(ALGO_FROM_NOTHING, sort->keys[0]), 0);

    TRY(call_borrow(call, "algo spare keys", TENON_U32, sort->keys[0].count, &sort->keys[1]));
    if (sort->bits.value_words)
        TRY(call_borrow(call, "algo spare values", TENON_U32, sort->values[0].count,
                        &sort->values[1]));
    TRY(may_look_back(call) && sort->count < LOOK_BACK_LIMIT ? sort_by_look_back(sort)
                                                             : sort_by_scans(sort));
    if (sort->passes % 2 == 0)
        return TENON_OK;
    TRY(tenon_copy(call->stream, sort->keys[0], sort->keys[1]));
    return sort->bits.value_words ? tenon_copy(call->stream, sort->values[0], sort->values[1])
                                  : TENON_OK;
}

static tenon_status read_order(tenon_buffer keys, tenon_algo_order order, sorting *sort)
{
    const uint32_t width = 32 * (uint32_t)words_in(keys.type);
    if (order.reserved)
        return REFUSE("the member \"reserved\" of the order is %u, not 0",
                      (unsigned)order.reserved);
    if (order.first_bit >= width || order.bit_count > width - order.first_bit)
        return REFUSE_OPERAND(
            NAMED(keys), "has bits 0 to %u, and the order has first_bit %u and bit_count %u",
            (unsigned)width - 1, (unsigned)order.first_bit, (unsigned)order.bit_count);
    const uint32_t bit_count = order.bit_count ? order.bit_count : width - order.first_bit;
    if (is_floating(keys.type) && bit_count < width)
        return REFUSE_OPERAND(NAMED(keys), "holds %s, and only integers sort by a range of bits",
                              tenon_type_name(keys.type));
    sort->bits.first_bit = (int32_t)order.first_bit;
    sort->bits.end_bit = (int32_t)(order.first_bit + bit_count);
    sort->passes = (int)divide_up(bit_count, ALGO_DIGIT_BITS);
    sort->coding = coding_of(keys.type, false);
    if (order.is_descending) {
        /* This complements every key, since ~(x + bias) is ~x - bias. */
        sort->coding.flip = ~sort->coding.flip;
        sort->coding.bias = -sort->coding.bias;
    }
    return TENON_OK;
}

tenon_status algo_sort(algo_call *call, tenon_buffer keys, const tenon_buffer *values,
                       tenon_algo_order order)
{
    sorting sort = {.call = call, .count = keys.count, .bits.key_words = words_in(keys.type)};
    TRY(check_elements(NAMED(keys)));
    TRY(read_order(keys, order, &sort));
    sort.keys[0] = sort.keys[1] = as_words(keys);
    sort.values[0] = sort.values[1] = unused(keys, TENON_U32);
    if (values) {
        const operand given = {"values", *values};
        TRY(check_elements(given));
        TRY(check_same_count(given, NAMED(keys)));
        TRY(check_disjoint(given, NAMED(keys)));
        sort.bits.value_words = words_in(values->type);
        sort.values[0] = sort.values[1] = as_words(*values);
    }
    return keys.count > 0 ? sort_words(&sort) : TENON_OK;
}
