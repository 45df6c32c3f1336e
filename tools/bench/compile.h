/* What the compile benchmarks share with their baselines. */
#ifndef BENCH_COMPILE_H
#define BENCH_COMPILE_H

#include "bench.h"

/* The source with a line that no other call gives, so that no cache of any kind has seen it. It is
 * valid until the next call. */
const char *compile_fresh_source(const char *source);

/* A bench_side: NVRTC compiles the same kernel in plain CUDA C++, and the driver loads it. Its
 * context is the `bench`. */
void compile_with_nvrtc(void *on, int64_t repeats);

#endif
