/* The operations that end in a reduction, in either mode. */
#ifndef VEC_REDUCTIONS_H
#define VEC_REDUCTIONS_H

#include "operation.h"

vec_action reduce_norm, reduce_axpy_dot, reduce_axpy_norm;
vec_action reduce_terms, reduce_into; /* variant: an enum vec_terms */
vec_action reduce_extreme;            /* variant: -1 for the minimum, 1 for the maximum */

/* Sums the elements, squares or products that `terms`, an enum vec_terms, names, in the call's
 * mode. Only products read y. */
tenon_status reduce_vectors(const vec_call *call, int terms, const tenon_arg *x, const tenon_arg *y,
                            const tenon_arg *result);

#endif
