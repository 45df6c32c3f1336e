/* What the plugin's host code and its kernels agree on. VEC_THREADS is defined for a backend whose
 * workers are host threads; it changes the speed, never the meaning. */
#ifndef VEC_CONTRACT_H
#define VEC_CONTRACT_H

#include <tenon/kernel.h>

/* The bytes of each vector that a worker takes at a time. */
#ifdef VEC_THREADS
#define VEC_MAP_BYTES 512
#define VEC_FOLD_BYTES 1024
#define VEC_BIN_BYTES 2048
#else
#define VEC_MAP_BYTES 16
#define VEC_FOLD_BYTES 32
#define VEC_BIN_BYTES 64
#endif

#define VEC_MANY 8 /* vectors in one launch of dots or axpys */

/* A scalar's form tells how many parts, 0 to 2, its numerator and its denominator have. */
#define VEC_FORM(above, below) ((above) + 4 * (below))
#define VEC_FORM_ABOVE(form) ((form)&3)
#define VEC_FORM_BELOW(form) ((form) >> 2)

enum vec_function {
    VEC_DIVIDE,
    VEC_CONJUGATE,
    VEC_ABS,
    VEC_RECIPROCAL,
    VEC_SQRT,
    VEC_EXP,
    VEC_LOG,
    VEC_POW
};

enum vec_terms {
    VEC_ELEMENTS,
    VEC_PRODUCTS,
    VEC_CONJUGATED,
    VEC_SQUARES
};

enum vec_movement {
    VEC_GATHER,
    VEC_SCATTER,
    VEC_SCATTER_ADD
};

TN_STRUCT(vec_dots_f32, (float dot[8];));
TN_STRUCT(vec_dots_c64, (tn_c64 dot[8];));
#if !defined(TN_DEVICE) || TN_HAS_FP64
TN_STRUCT(vec_dots_f64, (double dot[8];));
TN_STRUCT(vec_dots_c128, (tn_c128 dot[8];));
#endif

/* An index out of range, in the order of its message. */
TN_STRUCT(vec_stray, (uint64_t indices; int64_t position; int64_t index; int64_t limit;));

#endif
