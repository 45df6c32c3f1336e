/* What the sparse suite's files share: the kinds of matrix, and a baseline behind one interface. */
#ifndef BENCH_SPARSE_H
#define BENCH_SPARSE_H

#include "bench.h"

/* A square pattern on the host. Each row's columns ascend. */
typedef struct sparse_pattern {
    int32_t rows, entries;
    int32_t *offsets, *indices;
} sparse_pattern;

enum {
    SPARSE_KINDS = 8
};

const char *sparse_kind_name(int which);

/* A pattern with about `size` entries, and less than twice as many. Free its two arrays. */
sparse_pattern sparse_pattern_make(int which, int64_t size);

/* y = A x, or with A transposed, at the addresses that the device has for Tenon's buffers. */
typedef struct sparse_call {
    tenon_type type;
    bool is_transposed;
    int32_t rows, entries;
    void *offsets, *indices, *values, *x, *y;
} sparse_call;

typedef struct sparse_baseline {
    const char *name;
    bool can_transpose;
    double row_target; /* the least speed that is asked for in any row */
    /* Does all that can be done once for a call. One call is prepared at a time. */
    void (*prepare)(const sparse_call *call);
    void (*run)(int64_t repeats); /* and waits */
    void (*release)(void);        /* null if there is nothing to release */
} sparse_baseline;

/* Null if it cannot be had. */
const sparse_baseline *sparse_cusparse(const bench *on);

#endif
