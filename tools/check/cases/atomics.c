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
    tenon_type type;
    int64_t groups, items;
    tenon_arg origin, step;
} contest;

/* A CPU's few threads need long to overlap. Elsewhere retries grow as the square of the threads. */
static contest plan(const check_run *run)
{
    const bool is_cpu = run->info->kind == TENON_DEVICE_CPU;
    return (contest){.type = (tenon_type)run->variant,
                     .groups = check_size(run, 128, 4),
                     .items = check_size(run, is_cpu ? 1000 : 100, 40)};
}

/* Gives the rows of cells: first the buffer's, then each group's. */
static const void *contend(check_run *run, const contest *plan, const void *start)
{
    const tenon_buffer first = check_buffer(run, plan->type, CHECK_CELLS, start);
    const tenon_buffer cells = check_zeros(run, plan->type, (1 + plan->groups) * CHECK_CELLS);
    CHECK_OK(run, tenon_copy(run->stream, check_slice(run, cells, 0, CHECK_CELLS), first));
    CHECK_LAUNCH(run, check_typed_kernel(run, "contend", plan->type),
                 tenon_groups(plan->groups, plan->items), plan->groups, plan->items, plan->origin,
                 plan->step, first, cells);
    return check_read(run, cells);
}

static uint64_t word_at(const void *words, size_t size, int64_t i)
{
    return size == sizeof(uint32_t) ? ((const uint32_t *)words)[i] : ((const uint64_t *)words)[i];
}

/* The values cross the point where signed and unsigned order disagree, and carry between words. */
static void integers(check_run *run)
{
    contest contest = plan(run);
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
        const uint64_t swaps = word_at(cells, size, row * CHECK_CELLS + CHECK_SWAPS);
        const uint64_t expected[CHECK_CELLS] = {n,
                                                n * origin + n * (n - 1) / 2 * step,
                                                origin + span,
                                                span,
                                                ~origin - span,
                                                span,
                                                swaps * step,
                                                swaps};
        CHECK_THAT(run, swaps > 0, "no swap in %s succeeded", place);
        for (int cell = 0; cell < CHECK_CELLS; ++cell) {
            const uint64_t found = word_at(cells, size, row * CHECK_CELLS + cell);
            CHECK_THAT(run, found == (expected[cell] & mask),
                       "%s in %s is 0x%" PRIx64 ", expected 0x%" PRIx64, cell_names[cell], place,
                       found, expected[cell] & mask);
        }
    }
}

/* A double's step has more bits than a float holds. */
static void reals(check_run *run)
{
    contest contest = plan(run);
    const double origin = -1, step = contest.type == TENON_F32 ? 2 : 0x1p30 + 1;
    contest.origin = TENON_ARG(origin);
    contest.step = TENON_ARG(step);
    const void *cells = contend(run, &contest, check_host(run, CHECK_CELLS * sizeof(double)));

    for (int64_t row = 0; row <= contest.groups; ++row) {
        const double n = (double)(contest.items * (row ? 1 : contest.groups));
        const double expected[] = {[CHECK_TICKETS] = n, [CHECK_SUM] = n * (origin + 1.5 * step)};
        for (int cell = 0; cell < (int)CHECK_COUNT(expected); ++cell) {
            const long double found =
                creall(number_load(contest.type, cells, row * CHECK_CELLS + cell));
            CHECK_THAT(run, found == expected[cell], "%s in %s is %.17Lg, expected %.17g",
                       cell_names[cell], row ? "shared memory" : "a buffer", found, expected[cell]);
        }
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
    {"histogram", histogram, 0, 0},
    {"add_to_nan", add_to_nan, 0, 0},
};

CHECK_TOPIC("atomics", cases)
