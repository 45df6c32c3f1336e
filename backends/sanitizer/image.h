/* Images and kernels: those of the cpu backend, with what their debug information says. */
#ifndef SANITIZER_IMAGE_H
#define SANITIZER_IMAGE_H

#include "debug_info.h"

#include <tenon/backend/elf.h>

typedef struct checked_image {
    tenon_backend_image *plain;
    debug_info *source;
    tenon_elf elf;
    uintptr_t address; /* where it is loaded */
} checked_image;

typedef struct checked_kernel {
    tenon_backend_kernel *plain;
    checked_image *image;
    const tenon_kernel_signature *signature;
    const char *name;
    kernel_variables variables;
} checked_kernel;

/* Whether these bytes are among those that the image's file gives, such as a constant table. */
bool image_holds(const checked_image *image, uintptr_t address, uint64_t bytes);

#endif
