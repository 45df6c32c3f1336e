/* How much stack an image's kernels need, read from its machine code. That works for any image,
 * whichever compiler and version of Tenon made it. */
#ifndef CPU_FRAMES_H
#define CPU_FRAMES_H

#include <tenon/backend/elf.h>

/* The sum of the large stack frames in some code for an ELF machine. Kernels do not recurse and
 * have no arrays of variable length, so no chain of calls within it needs more. */
uint64_t cpu_frames_bytes(uint16_t machine, tenon_bytes code);

#endif
