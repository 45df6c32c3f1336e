/* <stdint.h> for kernels of the opencl backend. */
#ifndef TN_STDINT_H
#define TN_STDINT_H

/* The device's compiler expands its own INFINITY. Its NAN may not be a constant that can stand in a
 * table. */
#define INFINITY INFINITY
#define NAN (0.0F / 0.0F)
#include <tenon/dialect/freestanding.h>

#endif
