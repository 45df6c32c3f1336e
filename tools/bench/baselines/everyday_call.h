/* What the everyday suite shares with its baselines, which are libraries that it builds when it
 * runs. The baseline of a kernel is an everyday_function named everyday_KERNEL. */
#ifndef BENCH_BASELINES_EVERYDAY_CALL_H
#define BENCH_BASELINES_EVERYDAY_CALL_H

#include <stdint.h>

enum {
    MOST_INPUTS = 3,
    TILE = 32,       /* the edge of a tile of the transpose */
    DIRECTIONS = 19, /* of lattice Boltzmann */
    NEIGHBOURS = 26, /* in each particle's list */
    BINS = 256,
    BATCH = 8192 /* the values that one group counts in bins of its own */
};

/* Tenon's kernels need only the constants. */
#ifndef TN_DEVICE
typedef struct everyday_call {
    int64_t nx, ny, nz;
    double scalar;
    const void *in[MOST_INPUTS];
    void *out;
    int device;
} everyday_call;

typedef void everyday_function(const everyday_call *call);

/* The type of a library's everyday_repeat, which does the work `repeats` times and waits for it.
 * It gives null, or a message if that failed. */
typedef const char *everyday_repeater(everyday_function *function, const everyday_call *call,
                                      int64_t repeats);
#endif

#endif
