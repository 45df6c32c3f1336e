#include "backend.h"

static const tenon_extension extensions[] = {
    {TENON_NATIVE_EXTENSION, &native_extension.header},
    {TENON_COMPILER_EXTENSION, &compiler_extension.header},
    {TENON_SHARED_EXTENSION, &shared_extension.header},
    {NULL, NULL},
};

TENON_EXPORT_BACKEND(extensions);
