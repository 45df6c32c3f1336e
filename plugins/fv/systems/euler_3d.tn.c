#include <tenon/kernel.h>

#if TN_HAS_FP64
#define TN_FV_NAME euler_3d
#define TN_FV_DIMENSIONS 3
#define TN_FV_CELLS 8
#include <tenon/fv/euler.h>
#endif
