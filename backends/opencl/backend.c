#include "backend.h"

#include <tenon/backend/variants.h>

/* A processor's compiler makes vectors of a group's items, and gains nothing from a variant. */
static int is_gpu(tenon_backend_device *device)
{
    return device->facts->kind != TENON_DEVICE_CPU;
}

static const tenon_variants_extension variants_extension = TENON_VARIANTS_TABLE(is_gpu, NULL);

static const tenon_extension extensions[] = {
    {TENON_NATIVE_EXTENSION, &native_extension.header},
    {TENON_COMPILER_EXTENSION, &compiler_extension.header},
    {TENON_VARIANTS_EXTENSION, &variants_extension.header},
    {TENON_SHARED_EXTENSION, &shared_extension.header},
    {NULL, NULL},
};

TENON_EXPORT_BACKEND(extensions);
