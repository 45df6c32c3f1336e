/* Device memory, and the windows through which kernels see it.
 *
 * An access far outside one argument must not pass because it lands in another, nor one just
 * outside a slice because the next slice is an argument too. So device memory is a shared mapping,
 * and each argument of a launch maps it again, in a window that is gigabytes from any other. */
#ifndef SANITIZER_MEMORY_H
#define SANITIZER_MEMORY_H

#include "sanitizer.h"

/* The slots of the checker extension. */
tenon_status memory_begin_buffer(tenon_backend_device *device, void *base, uint64_t bytes);
tenon_status memory_hand_out(tenon_backend_device *device, tenon_memory place, uint64_t bytes);

/* Frees what it can of the shadow of memory that the application takes back. */
void memory_tidy(void *base, uint64_t bytes);

/* The caller of these holds the lock. */

/* Where an address appears in a window, numbered below MAX_OPERANDS, until that is next used. If
 * the memory cannot be mapped again, as the application's own cannot, it is the address itself. */
uintptr_t memory_in_window(uint32_t window, uintptr_t address);

/* Gives back the windows' address space. */
void memory_close(void);

#endif
