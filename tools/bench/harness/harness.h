/* What the parts of the harness share. */
#ifndef BENCH_HARNESS_HARNESS_H
#define BENCH_HARNESS_HARNESS_H

#include "bench.h"

#include <stdio.h>

typedef struct timing {
    double seconds; /* the median, for one operation */
    double spread;  /* the interquartile range over the median */
    double bytes;
} timing;

typedef struct result {
    char name[96], baseline_name[64];
    int64_t size;
    timing tenon, baseline; /* the baseline's is all zero if there is none */
    double ratio;           /* Tenon's speed over the baseline's: the median over the turns */
    double target, limit, memory, memory_limit;
} result;

/* The table goes to standard output, unless the JSON does. `json_file` may be null. */
void report_begin(const tenon_device_info *device, FILE *json_file);
void report_row(const result *row);

/* Gives the number of rows. */
size_t report_end(void);

/* The processes that run the benchmarks together: alone.c, or mpi/ranks.c. Only one reports. Times
 * are the slowest's, so that all choose the same repeats. */
tenon_status processes_open(tenon_device **device, bool *reports);
tenon_status processes_close(tenon_device *device);
double processes_slowest(double seconds);

/* For how long each side of a row is timed. */
double options_seconds(void);

#endif
