/* Whether a kernel may start before the one that it depends on has finished. */
#ifndef CUDA_PROLOGUE_H
#define CUDA_PROLOGUE_H

#include <stdbool.h>
#include <stdint.h>

/* True only if the entry's machine code reaches griddepcontrol.wait before it can touch memory,
 * branch or end. `major` is that of the GPU's compute capability. The bytes are untrusted. */
bool prologue_waits(const void *image, uint64_t size, const char *symbol, int major);

#endif
