/* Reads the file BODY once for each type, with these defined:
 *
 *   T, R           the element, and its parts
 *   BITS, SIGNED   the integers that are as wide as a part
 *   PARTS          1 for a real type, 2 for a complex one
 *   IS_DOUBLE      0 or 1
 *   NAME(name)     name_f32, name_c64, name_f64 or name_c128 */
#include "../contract.h"

#define NAME(name) TN_PASTE(name##_, SUFFIX)
#define ZERO tn_from_real(T, 0)

#define R float
#define BITS uint32_t
#define SIGNED int32_t
#define IS_DOUBLE 0
#define REAL_SUFFIX f32
#define COMPLEX_SUFFIX c64
#include "each_field.h"

#if TN_HAS_FP64
#define R double
#define BITS uint64_t
#define SIGNED int64_t
#define IS_DOUBLE 1
#define REAL_SUFFIX f64
#define COMPLEX_SUFFIX c128
#include "each_field.h"
#endif
