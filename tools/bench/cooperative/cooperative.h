/* The cooperative suite: kernels whose items work together, beside the same by hand. */
#ifndef BENCH_COOPERATIVE_COOPERATIVE_H
#define BENCH_COOPERATIVE_COOPERATIVE_H

#include "baselines/cooperative_call.h"
#include "bench.h"

/* A problem's data, and its launch. The kernel takes n, the softening unless that is 0, the inputs,
 * and then the output. */
typedef struct cooperative_data {
    float softening;
    tenon_buffer inputs[COOPERATIVE_INPUTS];
    int input_count;
    tenon_buffer output;
    tenon_type number; /* of the numbers that the output holds */
    tenon_range range;
    double tolerance;   /* by how much two right answers may differ */
    bool compute_bound; /* whether its bytes per second mean nothing */
} cooperative_data;

typedef struct cooperative_problem {
    const char *name, *plugin, *kernel;
    cooperative_data (*make)(const bench *on, int64_t n, int variety);
    int variety; /* the lanes to a row, or the order of the elements */
    bool needs_fp64;
    int64_t quick_size, cpu_size, gpu_size; /* n: the bodies, rows or elements */
} cooperative_problem;

/* It ends with a null name. */
extern const cooperative_problem cooperative_problems[];

#endif
