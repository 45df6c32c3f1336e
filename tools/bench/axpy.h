/* Tenon's side of the rows that launch the axpy kernel. Each backend's baselines add their own. */
#ifndef BENCH_AXPY_H
#define BENCH_AXPY_H

#include "bench.h"

#define AXPY_FACTOR 0x1p-20

enum {
    AXPY_SEED_X = 1,
    AXPY_SEED_Y = 2
};

/* A baseline's context begins with one. */
typedef struct axpy_work {
    const bench *on;
    tenon_kernel *kernel;
    tenon_buffer x, y;
    int64_t runs, baseline_runs;
} axpy_work;

axpy_work axpy_begin(const bench *on, int64_t n);

/* Tenon's side of a row. */
void axpy_run(void *work, int64_t repeats);

/* Checks element `index` of y after `runs` runs. */
void axpy_verify(double found, int64_t index, int64_t runs);

/* Verifies Tenon's side, and frees the buffers. */
void axpy_end(axpy_work *work);

/* The rows that every backend has, with a baseline or without one. */
bench_row axpy_launch_row(axpy_work *work);
bench_row axpy_bandwidth_row(axpy_work *work);

/* Each measures "launch" (n is 1) or "axpy" beside that backend's baseline. */
void axpy_beside_cuda(const bench *on, int64_t n);
void axpy_beside_opencl(const bench *on, int64_t n);

#endif
