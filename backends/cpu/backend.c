#include "backend.h"

#include <tenon/backend/extension.h>

static const tenon_table *extension(const char *name, uint32_t major)
{
    static const tenon_extension extensions[] = {
        {TENON_NATIVE_EXTENSION, &native_extension.header},
        {TENON_COMPILER_EXTENSION, &cpu_compiler.header},
        {NULL, NULL},
    };
    return tenon_extension_find(extensions, name, major);
}

static const tenon_backend backend = {
    .header = TENON_TABLE(tenon_backend, TENON_ABI_MAJOR, TENON_ABI_MINOR),
    .extension = extension,
    TENON_BACKEND_SLOTS(TENON_SLOT)};

TENON_EXPORT_TABLE(backend);
