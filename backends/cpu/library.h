/* Loading a shared library that lies in memory. */
#ifndef CPU_LIBRARY_H
#define CPU_LIBRARY_H

#include "backend.h"

/* Fills in `image`. Leaves no file behind, whether it succeeds or fails. */
tenon_status cpu_library_open(const void *bytes, uint64_t size, tenon_backend_image *image);
void cpu_library_close(tenon_backend_image *image);

#endif
