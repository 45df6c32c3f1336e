/* One rank's partial result of a reduction, and combining those of all ranks. A single
 * MPI_Allreduce carries the values, any failure, and what each rank asked for, so that a mismatch
 * is found without a second collective. */
#ifndef MPI_PARTIAL_H
#define MPI_PARTIAL_H

#include "comm_context.h"

typedef enum reduction {
    REDUCE_SUM,
    REDUCE_DOT,
    REDUCE_DOTU,
    REDUCE_NORM_1,
    REDUCE_NORM_2,
    REDUCE_NORM_INFINITY,
    REDUCE_MIN,
    REDUCE_MAX,
    REDUCE_DOTS,
    REDUCE_DOTUS
} reduction;

/* Every reduction's message has one size, since MPI cannot join ranks whose sizes differ. This is
 * its room for many dots, which holds those of a step of GMRES(30). */
enum {
    PARTIAL_PARTS = 64,
    PARTIAL_BINS = 4
};

typedef struct reduction_call {
    int32_t operation; /* a reduction */
    tenon_type type;   /* of the vectors */
    int32_t is_binned; /* the value is in `bins`, whose merging is exact */
    int32_t is_reproducible;
    uint64_t results; /* in the whole call */
} reduction_call;

typedef struct partial {
    int32_t failed_rank; /* the lowest, or NO_RANK */
    int32_t differs;     /* nonzero if the ranks did not all make the same call */
    reduction_call asked;
    union {
        tenon_vec_accumulator bins[PARTIAL_BINS];
        struct {
            double parts[PARTIAL_PARTS]; /* of each result in turn: real, and imaginary if it has
                                            one */
            int64_t index, count;        /* a min's or max's index, or -1; the number of elements */
        };
    };
} partial;

static inline bool is_single(tenon_type type)
{
    return type == TENON_F32 || type == TENON_C64;
}

/* Create and free the MPI datatype and operation for a `partial`. */
tenon_status partial_register(comm_context *comm);
void partial_unregister(comm_context *comm);

/* Replaces this rank's partial results by those of all ranks. Collective, with one `count`. */
tenon_status partial_join(const comm_context *comm, partial *partials, int count);

#endif
