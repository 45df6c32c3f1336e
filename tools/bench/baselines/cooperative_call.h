/* What the cooperative suite shares with its baselines, which are libraries that it builds when it
 * runs. The baseline of a problem is a cooperative_function named cooperative_PROBLEM. */
#ifndef BENCH_BASELINES_COOPERATIVE_CALL_H
#define BENCH_BASELINES_COOPERATIVE_CALL_H

#include <stdint.h>

#define GROUP 256    /* the items of a group, except in the Laplacian */
#define COLUMNS 1024 /* of a matrix whose rows are normalised */
#define EDGE 128     /* of the tile of a matrix product that one group computes */
#define DEPTH 8      /* the terms of that product which the group holds at a time */

/* Tenon's kernels need only the constants. */
#ifndef TN_DEVICE
#define COOPERATIVE_INPUTS 4

typedef struct cooperative_call {
    int64_t n; /* bodies, rows or elements */
    float softening;
    const void *in[COOPERATIVE_INPUTS];
    void *out;
    int device;
} cooperative_call;

typedef void cooperative_function(const cooperative_call *call);

/* The type of a library's cooperative_repeat, which does the work `repeats` times and waits for it.
 * It gives null, or a message if that failed. */
typedef const char *cooperative_repeater(cooperative_function *function,
                                         const cooperative_call *call, int64_t repeats);
#endif

#endif
