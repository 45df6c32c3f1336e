/* One rank's part of a reduction, and joining the parts. A single MPI_Allreduce carries the values,
 * any failure, and the proof that all ranks asked for the same thing. */
#ifndef MPI_PARTIAL_H
#define MPI_PARTIAL_H

#include "team.h"

typedef enum reduction {
    REDUCE_SUM,
    REDUCE_DOT,
    REDUCE_DOTU,
    REDUCE_NORM_1,
    REDUCE_NORM_2,
    REDUCE_NORM_INFINITY,
    REDUCE_MIN,
    REDUCE_MAX
} reduction;

typedef struct question {
    int32_t operation; /* a reduction */
    tenon_type type;   /* of the vectors */
    int32_t is_binned; /* the value is in `bins`, whose merging is exact */
    int32_t is_reproducible;
} question;

typedef struct partial {
    int32_t failed_rank; /* the lowest, or NO_RANK */
    int32_t differs;     /* some rank's question is another */
    question asked;
    union {
        tenon_vec_accumulator bins;
        struct {
            double parts[2];
            int64_t index, count; /* of an extreme, or -1; and of the elements */
        };
    };
} partial;

/* Makes the team's MPI type and operation, and frees them. */
tenon_status partial_register(team *owner);
void partial_unregister(team *owner);

/* Replaces this rank's part by the whole. Collective. */
tenon_status partial_join(const team *owner, partial *self);

#endif
