/* The operations that write a vector and reduce nothing. */
#ifndef VEC_MAPS_H
#define VEC_MAPS_H

#include "operation.h"

vec_action map_copy, map_swap, map_scale, map_aypx, map_multiply;
vec_action map_shift;               /* variant: true to add to x, false to set it */
vec_action map_waxpy, map_axpbypcz; /* variant: the slot of the output */
vec_action map_function;            /* variant: an enum vec_function */
vec_action map_move;                /* variant: an enum vec_movement */

#endif
