/* The least that arithmetic and atomics need of a dialect, so that a host compiler can try each of
 * the three ways of making them generic. TN_HAS_FP64 comes from the command line. */
#include <math.h>
#include <stdint.h>

#define TN_FN static inline __attribute__((unused))
#define TN_GLOBAL
#define TN_TYPE_OF(value) __typeof__(+(value))
#define TN_ATOMIC_CAS __sync_val_compare_and_swap
#define TN_ATOMIC_ADD __sync_fetch_and_add

#ifdef WITH_OVERLOADS
#define TN_OVERLOADED TN_FN __attribute__((overloadable))
#define TN_LOCAL __attribute__((address_space(3)))
#endif
