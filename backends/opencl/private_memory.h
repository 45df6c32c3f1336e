/* How much private memory each kernel of an image declares.
 *
 * PoCL puts that of a whole group on the stack of one thread, and crashes if it does not fit. Its
 * CL_KERNEL_PRIVATE_MEM_SIZE is a constant, so the size is estimated from the image's text. */
#ifndef OPENCL_PRIVATE_MEMORY_H
#define OPENCL_PRIVATE_MEMORY_H

#include "names.h"

/* Reads text that a compiler has accepted, which must outlive the result. Null if memory runs out.
 */
names *private_memory_read(const char *source);
void private_memory_release(names *functions);

/* The bytes of one item's arrays and structs, with those of each helper once for every call. NaN if
 * the length of one of them is not understood. */
double private_memory_bytes(const names *functions, const char *kernel);

#endif
