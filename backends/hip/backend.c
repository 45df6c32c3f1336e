#include "backend.h"

#include <tenon/backend/variants.h>

static const tenon_variants_extension variants_extension = TENON_VARIANTS_TABLE(NULL, NULL);

static const tenon_extension extensions[] = {
    {TENON_GRAPH_EXTENSION, &graph_extension.header},
    {TENON_NATIVE_EXTENSION, &native_extension.header},
    {TENON_COMPILER_EXTENSION, &compiler_extension.header},
    {TENON_PROFILER_EXTENSION, &profiler_extension.header},
    {TENON_VARIANTS_EXTENSION, &variants_extension.header},
    {TENON_SHARED_EXTENSION, &shared_extension.header},
    {NULL, NULL},
};

TENON_EXPORT_BACKEND(extensions);
