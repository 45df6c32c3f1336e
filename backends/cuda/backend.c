#include "backend.h"

#include <tenon/backend/variants.h>

static tenon_status private_bytes(tenon_backend_kernel *kernel, uint64_t *bytes)
{
    int local = 0;
    driver_scope scope = scope_enter(kernel->image->device->context);
    CALL(scope, cuFuncGetAttribute, &local, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, kernel->handle);
    *bytes = (uint64_t)local;
    return scope_leave(&scope);
}

static const tenon_variants_extension variants_extension =
    TENON_VARIANTS_TABLE(NULL, private_bytes);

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
