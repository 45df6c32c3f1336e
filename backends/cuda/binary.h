/* What a cubin or PTX text says about itself. NVIDIA does not document the layout of a cubin, so
 * only what is recognised can count against one. */
#ifndef CUDA_BINARY_H
#define CUDA_BINARY_H

#include <stdint.h>

/* The number of an entry's parameters, or 0 if the image does not tell. A zero byte follows it. */
uint32_t binary_parameter_count(const void *bytes, uint64_t size, const char *symbol);

#endif
