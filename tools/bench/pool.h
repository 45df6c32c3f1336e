/* Tenon's side of the row that allocates and frees. */
#ifndef BENCH_POOL_H
#define BENCH_POOL_H

#include "bench.h"

enum {
    POOL_BYTES = 1 << 20
};

/* Sets the row's baseline, which ignores its context. */
void pool_baseline_cuda(const bench *on, bench_row *row);

#endif
