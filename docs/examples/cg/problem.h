/* A problem on a cube whose solution is known, worked out on the host alone. */
#ifndef CG_PROBLEM_H
#define CG_PROBLEM_H

#include <tenon/tenon.h>

#include <complex.h>

typedef struct problem {
    tenon_type type; /* TENON_F64 or TENON_C128 */
    int64_t side;
    double complex hop;
} problem;

typedef double complex problem_field(const problem *cube, int64_t i, int64_t j, int64_t k);

problem_field problem_solution, problem_right_side;

/* A new buffer with the field's values on `planes` planes, from `first` on. */
tenon_status problem_upload(tenon_stream *stream, const problem *cube, problem_field *field,
                            int64_t first, int64_t planes, tenon_buffer *buffer);

#endif
