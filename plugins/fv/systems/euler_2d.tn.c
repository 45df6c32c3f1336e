#include <tenon/kernel.h>

#if TN_HAS_FP64
#define TN_FV_NAME euler_2d
#define TN_FV_DIMENSIONS 2
#define TN_FV_CELLS 16
#include <tenon/fv/euler.h>
#endif
