/* Atomics lose no update under contention, in buffers and in shared memory. */
#include "number.h"

#include "kernels/shared.h"

#include <inttypes.h>
#include <math.h>

static const char *const cell_names[CHECK_CELLS] = {
    "the count of additions",
    "the sum",
    "the maximum",
    "the sum of rises of the maximum",
    "the minimum",
    "the sum of falls of the minimum",
    "the swapped value",
    "the count of swaps",
};

typedef struct contest {
    tenon_kernel *kernel;
    tenon_type type;
    int64_t groups, items;
    tenon_arg origin, step;
} contest;

/* A CPU's few threads need long to overlap. Elsewhere retries grow as the square of the threads. */
static contest plan(const check_run *run, tenon_kernel *kernel)
{
    const bool is_cpu = run->info->kind == TENON_DEVICE_CPU;
    return (contest){.kernel = kernel,
                     .type = (tenon_type)run->variant,
                     .groups = check_size(run, 128, 4),
                     .items = check_size(run, is_cpu ? 1000 : 100, 40)};
}

/* Gives the rows of cells: first the buffer's, then each group's. */
static const void *contend(check_run *run, const contest *plan, const void *start)
{
    const tenon_buffer first = check_buffer(run, plan->type, CHECK_CELLS, start);
    const tenon_buffer cells = check_zeros(run, plan->type, (1 + plan->groups) * CHECK_CELLS);
    CHECK_OK(run, tenon_copy(run->stream, check_slice(run, cells, 0, CHECK_CELLS), first));
    CHECK_LAUNCH(run, plan->kernel, tenon_groups(plan->groups, plan->items), plan->groups,
                 plan->items, plan->origin, plan->step, first, cells);
    return check_read(run, cells);
}

static void expect_cell(check_run *run, int64_t row, const char *what, uint64_t found,
                        uint64_t expected)
{
    CHECK_THAT(run, found == expected, "%s in %s is 0x%" PRIx64 ", expected 0x%" PRIx64, what,
               row ? "shared memory" : "a buffer", found, expected);
}

/* The values cross the point where signed and unsigned order disagree, and carry between words. */
static void integers(check_run *run)
{
    contest contest = plan(run, check_typed_kernel(run, "contend", (tenon_type)run->variant));
    const size_t size = tenon_type_size(contest.type);
    const bool is_signed = contest.type == TENON_I32 || contest.type == TENON_I64;
    const uint64_t mask = size == sizeof(uint32_t) ? UINT32_MAX : UINT64_MAX;
    const uint64_t step = size == sizeof(uint32_t) ? 3 : 0x1c0000001;
    const uint64_t origin = (is_signed ? 0 : mask / 2) - 10 * step;
    contest.origin = is_signed ? TENON_ARG((int64_t)origin) : TENON_ARG(origin);
    contest.step = TENON_ARG(step);
    const uint64_t wide[CHECK_CELLS] = {[CHECK_HIGHEST] = origin, [CHECK_LOWEST] = ~origin};
    const uint32_t narrow[CHECK_CELLS] = {
        [CHECK_HIGHEST] = (uint32_t)origin, [CHECK_LOWEST] = (uint32_t)~origin};
    const void *cells =
        contend(run, &contest, size == sizeof(uint32_t) ? (const void *)narrow : wide);

    for (int64_t row = 0; row <= contest.groups; ++row) {
        const char *place = row ? "shared memory" : "a buffer";
        const uint64_t n = (uint64_t)(contest.items * (row ? 1 : contest.groups)),
                       span = (n - 1) * step;
        const uint64_t swaps = number_word(cells, size, row * CHECK_CELLS + CHECK_SWAPS);
        const uint64_t expected[CHECK_CELLS] = {n,
                                                n * origin + n * (n - 1) / 2 * step,
                                                origin + span,
                                                span,
                                                ~origin - span,
                                                span,
                                                swaps * step,
                                                swaps};
        CHECK_THAT(run, swaps > 0, "no swap in %s succeeded", place);
        for (int cell = 0; cell < CHECK_CELLS; ++cell)
            expect_cell(run, row, cell_names[cell],
                        number_word(cells, size, row * CHECK_CELLS + cell), expected[cell] & mask);
    }
}

static void expect_reals(check_run *run, const void *cells, int64_t row, const double *expected,
                         int count)
{
    for (int cell = 0; cell < count; ++cell) {
        const long double found =
            creall(number_load((tenon_type)run->variant, cells, row * CHECK_CELLS + cell));
        CHECK_THAT(run, found == expected[cell], "%s in %s is %.17Lg, expected %.17g",
                   cell_names[cell], row ? "shared memory" : "a buffer", found, expected[cell]);
    }
}

/* A double's step has more bits than a float holds. */
static void reals(check_run *run)
{
    contest contest = plan(run, check_typed_kernel(run, "contend", (tenon_type)run->variant));
    const double origin = -1, step = contest.type == TENON_F32 ? 2 : 0x1p30 + 1;
    contest.origin = TENON_ARG(origin);
    contest.step = TENON_ARG(step);
    const void *cells = contend(run, &contest, check_host(run, CHECK_CELLS * sizeof(double)));

    for (int64_t row = 0; row <= contest.groups; ++row) {
        const double n = (double)(contest.items * (row ? 1 : contest.groups));
        const double expected[] = {[CHECK_TICKETS] = n, [CHECK_SUM] = n * (origin + 1.5 * step)};
        expect_reals(run, cells, row, expected, CHECK_COUNT(expected));
    }
}

/* Exchanges pass each value on exactly once, and each bit is changed by exactly one thread. */
static void bitwise(check_run *run)
{
    contest contest = plan(run, check_newer_typed_kernel(run, "bitwise", (tenon_type)run->variant));
    const size_t size = tenon_type_size(contest.type);
    const uint64_t mask = UINT64_MAX >> (64 - 8 * size), origin = 77;
    const uint64_t step = 0x5e3779b97f4a7c15 >> (64 - 8 * size) | 1,
                   first = check_random(run) & mask;
    contest.origin = TENON_ARG(origin);
    contest.step = TENON_ARG(step);
    void *start = check_host(run, CHECK_CELLS * size);
    const int started[] = {CHECK_EXCHANGED, CHECK_ORED, CHECK_ANDED, CHECK_XORED};
    for (size_t i = 0; i < CHECK_COUNT(started); ++i)
        number_store_word(start, size, started[i], first);
    const char *cells = contend(run, &contest, start);

    for (int64_t row = 0; row <= contest.groups; ++row, cells += CHECK_CELLS * size) {
        uint64_t sum = first, xored = first, bits = 0;
        for (uint64_t i = 0; i < (uint64_t)(contest.items * (row ? 1 : contest.groups)); ++i) {
            sum += origin + i * step;
            xored ^= origin + i * step;
            bits |= (uint64_t)1 << i * 5 % (8 * size);
        }
        const uint64_t passed_on =
            number_word(cells, size, CHECK_EXCHANGED) + number_word(cells, size, CHECK_DISPLACED);
        expect_cell(run, row, "the sum of what was exchanged", passed_on & mask, sum & mask);
        expect_cell(run, row, "the xor", number_word(cells, size, CHECK_XORED), xored & mask);
        expect_cell(run, row, "the or", number_word(cells, size, CHECK_ORED), first | bits);
        expect_cell(run, row, "the and", number_word(cells, size, CHECK_ANDED), first & ~bits);
        expect_cell(run, row, "the count of changed bits", number_word(cells, size, CHECK_CHANGES),
                    (uint64_t)__builtin_popcountll(bits));
    }
}

static void floating_extremes(check_run *run)
{
    const tenon_type type = (tenon_type)run->variant;
    contest contest = plan(run, check_newer_typed_kernel(run, "extremes", type));
    const double step = type == TENON_F32 ? 2 : 0x1p30 + 1, origin = -20 * step;
    contest.origin = TENON_ARG(origin);
    contest.step = TENON_ARG(step);
    void *start = check_host(run, CHECK_CELLS * sizeof(double));
    number_store(type, start, CHECK_HIGHEST, origin);
    number_store(type, start, CHECK_LOWEST, -origin);
    const void *cells = contend(run, &contest, start);

    for (int64_t row = 0; row <= contest.groups; ++row) {
        const double n = (double)(contest.items * (row ? 1 : contest.groups)),
                     span = (n - 1) * step;
        const double left =
            (double)creall(number_load(type, cells, row * CHECK_CELLS + CHECK_SWAPPED));
        const double expected[] = {[CHECK_TICKETS] = n,
                                   [CHECK_SUM] = n * 1.5 * step - left,
                                   [CHECK_HIGHEST] = origin + span,
                                   [CHECK_RISE] = span,
                                   [CHECK_LOWEST] = -origin - span,
                                   [CHECK_FALL] = span};
        expect_reals(run, cells, row, expected, CHECK_COUNT(expected));
    }
}

static bool are_same(long double a, long double b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

/* Every pair of special values, one in the cell and one offered. The list is in rising order. */
static void special_extremes(check_run *run)
{
    static const char *const names[] = {"minimum", "maximum", "exchange"};
    const tenon_type type = (tenon_type)run->variant;
    tenon_kernel *kernel = check_newer_typed_kernel(run, "offer", type);
    const double tiny = type == TENON_F32 ? 0x1p-149 : 0x1p-1074;
    const double values[] = {-INFINITY, -3, -2, -tiny, -0.0, 0, tiny, 2, 3, INFINITY, NAN, -NAN};
    const int64_t count = CHECK_COUNT(values), n = count * count;
    void *offers = check_host(run, (size_t)n * sizeof(double));
    void *before = check_host(run, 3 * (size_t)n * sizeof(double));
    for (int64_t i = 0; i < 3 * n; ++i) {
        number_store(type, offers, i / 3, values[i / 3 % count]);
        number_store(type, before, i, values[i / 3 / count]);
    }
    const tenon_buffer cells = check_buffer(run, type, 3 * n, before);
    const tenon_buffer old = check_buffer(run, type, 3 * n, NULL);
    CHECK_LAUNCH(run, kernel, tenon_items(n), n, check_buffer(run, type, n, offers), cells, old);
    check_holds(run, old, before, "the old values");

    const void *after = check_read(run, cells);
    for (int64_t i = 0; i < 3 * n; ++i) {
        const int64_t held = i / 3 / count, offered = i / 3 % count;
        const bool has_nan = isnan(values[held]) || isnan(values[offered]);
        const double expected[] = {has_nan ? (double)NAN : values[held < offered ? held : offered],
                                   has_nan ? (double)NAN : values[held > offered ? held : offered],
                                   values[offered]};
        const long double found = creall(number_load(type, after, i));
        CHECK_THAT(run, are_same(found, expected[i % 3]), "the %s of %g with %g left %Lg",
                   names[i % 3], values[held], values[offered], found);
    }
}

static void histogram(check_run *run)
{
    const int64_t count = check_size(run, 200003, 301);
    const uint8_t *values = check_noise(run, (size_t)count);
    uint32_t expected[8] = {0};
    const tenon_buffer bins = check_buffer(run, TENON_U32, CHECK_COUNT(expected), expected);
    for (int64_t i = 0; i < count; ++i)
        ++expected[values[i] % 8];
    CHECK_LAUNCH(run, check_kernel(run, "histogram"), tenon_items(count), count,
                 check_buffer(run, TENON_U8, count, values), bins);
    check_holds(run, bins, expected, "the bins");
}

/* A loop that compared values, not bits, would never end. */
static void add_to_nan(check_run *run)
{
    const float before[] = {NAN, -INFINITY, -0.0F};
    const tenon_buffer cells = check_buffer(run, TENON_F32, CHECK_COUNT(before), before);
    CHECK_LAUNCH(run, check_kernel(run, "add_to_each"), tenon_items(cells.count), cells.count,
                 cells);
    const float *after = check_read(run, cells);
    CHECK_THAT(run, isnan(after[0]) && after[1] == -INFINITY && after[2] == 1,
               "adding 1 to NaN, -inf and -0 gave %g, %g and %g", (double)after[0],
               (double)after[1], (double)after[2]);
}

static const check_case cases[] = {
    {"int32", integers, TENON_I32, 0},
    {"uint32", integers, TENON_U32, 0},
    {"int64", integers, TENON_I64, CHECK_ATOMIC64},
    {"uint64", integers, TENON_U64, CHECK_ATOMIC64},
    {"float", reals, TENON_F32, 0},
    {"double", reals, TENON_F64, CHECK_FP64 | CHECK_ATOMIC64},
    {"bitwise_int32", bitwise, TENON_I32, 0},
    {"bitwise_uint32", bitwise, TENON_U32, 0},
    {"bitwise_int64", bitwise, TENON_I64, CHECK_ATOMIC64},
    {"bitwise_uint64", bitwise, TENON_U64, CHECK_ATOMIC64},
    {"extremes_float", floating_extremes, TENON_F32, 0},
    {"extremes_double", floating_extremes, TENON_F64, CHECK_FP64 | CHECK_ATOMIC64},
    {"special_floats", special_extremes, TENON_F32, 0},
    {"special_doubles", special_extremes, TENON_F64, CHECK_FP64 | CHECK_ATOMIC64},
    {"histogram", histogram, 0, 0},
    {"add_to_nan", add_to_nan, 0, 0},
};

CHECK_TOPIC("atomics", cases)
