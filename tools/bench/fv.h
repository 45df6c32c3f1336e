/* A batch of random Euler patches, for the rows of the fv suite. */
#ifndef BENCH_FV_H
#define BENCH_FV_H

#include "bench.h"

#include <tenon/fv.h>

/* Of the time step to a cell's width. */
#define FV_RATIO 0.05

typedef struct fv_work {
    const bench *on;
    tenon_fv fv;
    const tenon_fv_info *info;
    tenon_fv_method method;
    tenon_fv_batch batch;
} fv_work;

fv_work fv_begin(const bench *on, int axes, tenon_fv_method method, int64_t count);
void fv_run(void *work, int64_t repeats);

/* Verifies a sample of the patches, and releases all. */
void fv_end(fv_work *work);

tenon_fv_patch fv_description(const fv_work *work);
void fv_make_input(const fv_work *work, int64_t patch, double *input);
void fv_verify(const fv_work *work, int64_t patch, const double *output, double speed);

#endif
