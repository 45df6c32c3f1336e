/* The operations on any number of vectors, which take them VEC_MANY to a launch. */
#ifndef VEC_MANY_H
#define VEC_MANY_H

#include "call.h"

/* `terms` is VEC_CONJUGATED or VEC_PRODUCTS. */
tenon_status many_dots(vec_call *call, int terms, size_t count, const tenon_buffer *xs,
                       tenon_buffer y, tenon_arg results);
tenon_status many_axpys(vec_call *call, tenon_buffer y, size_t count, const tenon_arg *alphas,
                        const tenon_buffer *xs);

#endif
