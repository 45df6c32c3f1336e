/* The operations that end in a reduction, in either mode. */
#ifndef VEC_REDUCTIONS_H
#define VEC_REDUCTIONS_H

#include "operation.h"

vec_action reduce_norm, reduce_axpy_dot, reduce_axpy_norm;
vec_action reduce_terms, reduce_into; /* the variant is an enum vec_terms */
vec_action reduce_extreme;            /* it is -1 for the least, and 1 for the greatest */

/* Sums an enum vec_terms of the vectors, in the call's mode. Only products read y. */
tenon_status reduce_vectors(const vec_call *call, int terms, const tenon_arg *x, const tenon_arg *y,
                            const tenon_arg *result);

#endif
