/* The operations that write a vector and reduce nothing. */
#ifndef VEC_MAPS_H
#define VEC_MAPS_H

#include "operation.h"

vec_action map_copy, map_swap, map_scale, map_aypx, map_multiply;
vec_action map_shift;               /* the variant says whether x is kept */
vec_action map_waxpy, map_axpbypcz; /* it is the slot of the output */
vec_action map_function;            /* it is an enum vec_function */
vec_action map_move;                /* it is an enum vec_movement */

#endif
