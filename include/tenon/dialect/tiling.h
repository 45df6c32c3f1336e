/* The hidden last parameter of a variant whose grid is made to measure: see dialect/variants.h. The
 * core fills it in at the launch. Include kernel.h, not this file. */
#ifndef TENON_DIALECT_TILING_H
#define TENON_DIALECT_TILING_H

/* A slot is what one thread visits, or under TN_GROUPS one group. Every number is below 2^31. */
typedef struct tn_tiling {
    uint32_t slots;     /* of a box */
    uint32_t extent[3]; /* of the kernel's outermost loop */
    /* x / extent[axis] is (2 * x * multiplier[axis]) >> 32 >> shift[axis], for any x below 2^31. */
    uint32_t multiplier[2], shift[2];
} tn_tiling;

#endif
