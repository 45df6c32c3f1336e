/* Reads BODY for the real and the complex type of one precision, and forgets the precision. */
#define T R
#define PARTS 1
#define SUFFIX REAL_SUFFIX
#include BODY
#undef T
#undef PARTS
#undef SUFFIX

#define T TN_PASTE(tn_, COMPLEX_SUFFIX)
#define PARTS 2
#define SUFFIX COMPLEX_SUFFIX
#include BODY
#undef T
#undef PARTS
#undef SUFFIX

#undef R
#undef BITS
#undef SIGNED
#undef IS_DOUBLE
#undef REAL_SUFFIX
#undef COMPLEX_SUFFIX
