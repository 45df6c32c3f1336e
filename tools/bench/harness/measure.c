/* Timing two sides in turns, so that a drift in the machine's speed falls on both alike. */
#include "harness/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_TURNS = 31,
    FEWEST_TURNS = 5,
    QUICK_TURNS = 1
};

static double time_side(const bench_side *side, void *context, int64_t repeats)
{
    struct timespec start;
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    side->run(context, repeats);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return processes_slowest((double)(end.tv_sec - start.tv_sec) +
                             1e-9 * (double)(end.tv_nsec - start.tv_nsec));
}

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static timing summarise(double *samples, int count, double bytes)
{
    qsort(samples, (size_t)count, sizeof *samples, compare_doubles);
    const double median = samples[count / 2];
    return (timing){median, (samples[count - 1 - count / 4] - samples[count / 4]) / median, bytes};
}

/* Warms a side up, and finds how many repeats fill a turn, and how long they take. */
static int64_t calibrate(const bench_side *side, void *context, double *seconds)
{
    int64_t repeats = 1;
    side->run(context, 1);
    while ((*seconds = time_side(side, context, repeats)) < options_seconds() / MOST_TURNS)
        repeats *= 2;
    return repeats;
}

static int count_turns(double longest_seconds)
{
    const double turns = options_seconds() / longest_seconds;
    if (bench_is_quick())
        return QUICK_TURNS;
    return turns > MOST_TURNS ? MOST_TURNS : turns < FEWEST_TURNS ? FEWEST_TURNS : (int)turns | 1;
}

static void add_to_mean(bench_mean *mean, const result *row)
{
    ++mean->rows;
    mean->tenon += log(row->tenon.seconds);
    if (row->baseline.seconds > 0) {
        ++mean->baselines;
        mean->baseline += log(row->baseline.seconds);
        mean->speed += log(row->ratio);
    }
}

void bench_report_mean(const bench_mean *mean, const char *name, const char *against, double target)
{
    result row = {.size = mean->rows, .tenon.seconds = exp(mean->tenon / mean->rows)};
    snprintf(row.name, sizeof row.name, "%s", name);
    if (mean->baselines == mean->rows) {
        snprintf(row.baseline_name, sizeof row.baseline_name, "%s", against);
        row.baseline.seconds = exp(mean->baseline / mean->rows);
        row.ratio = exp(mean->speed / mean->rows);
        row.target = target;
    }
    report_row(&row);
}

double bench_measure(const bench_row *row)
{
    const bench_side *sides[2] = {&row->tenon, &row->baseline};
    const int side_count = row->baseline.run ? 2 : 1;
    const double operations = row->operations > 0 ? row->operations : 1;
    const double bytes[2] = {row->tenon.bytes,
                             row->baseline.bytes > 0 ? row->baseline.bytes : row->tenon.bytes};
    int64_t repeats[2] = {0};
    double turn_seconds[2] = {0};
    for (int s = 0; s < side_count; ++s)
        repeats[s] = calibrate(sides[s], row->context, &turn_seconds[s]);

    const int turns = count_turns(turn_seconds[turn_seconds[1] > turn_seconds[0]]);
    double samples[2][MOST_TURNS] = {{0}};
    double ratios[MOST_TURNS] = {0};
    for (int turn = 0; turn < turns; ++turn) {
        for (int i = 0; i < side_count; ++i) {
            const int s = (turn + i) % side_count;
            samples[s][turn] =
                time_side(sides[s], row->context, repeats[s]) / (double)repeats[s] / operations;
        }
        ratios[turn] =
            samples[1][turn] / samples[0][turn] * (bytes[0] > 0 ? bytes[0] / bytes[1] : 1);
    }

    result done = {.size = row->size,
                   .target = row->target,
                   .limit = row->limit,
                   .memory = row->memory,
                   .memory_limit = row->memory_limit};
    snprintf(done.name, sizeof done.name, "%s", row->name);
    done.tenon = summarise(samples[0], turns, bytes[0] / operations);
    if (row->baseline.run) {
        snprintf(done.baseline_name, sizeof done.baseline_name, "%s", row->baseline.name);
        done.baseline = summarise(samples[1], turns, bytes[1] / operations);
        done.ratio = summarise(ratios, turns, 0).seconds;
    }
    if (row->mean)
        add_to_mean(row->mean, &done);
    report_row(&done);
    return done.tenon.seconds;
}
