/* <stdint.h> for kernels of the opencl backend. */
#ifndef TN_STDINT_H
#define TN_STDINT_H

/* A driver's own INFINITY and NAN may not be constants that can stand in a table. */
#define INFINITY (1.0F / 0.0F)
#define NAN (0.0F / 0.0F)
#include <tenon/dialect/freestanding.h>

#endif
