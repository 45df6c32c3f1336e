#include "backend.h"
#include "metadata.h"

#include <tenon/backend/layout.h>

/* For launches of one index a thread: a whole number of waves of either size. */
enum {
    BEST_GROUP_SIZE = 256
};

tenon_status image_load(tenon_backend_device *device, const char *tag, const void *bytes,
                        uint64_t size, tenon_backend_image **image)
{
    tenon_backend_image *made = malloc(sizeof *made);
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("an image");
    *made = (tenon_backend_image){.device = device, .bytes = bytes, .size = size};

    driver_scope scope = scope_enter(device->index);
    CALL(scope, hipModuleLoadData, &made->handle, bytes);
    const tenon_status status = scope_leave(&scope);
    if (status) {
        image_unload(made);
        return TENON_FAIL(status, "the %s image does not load: %s", tag, tenon_last_error());
    }
    *image = made;
    return TENON_OK;
}

void image_unload(tenon_backend_image *image)
{
    if (image->handle)
        RELEASE_OBJECT(image->device->index, hipModuleUnload, image->handle);
    free(image);
}

tenon_status kernel_find(tenon_backend_image *image, const tenon_kernel_signature *signature,
                         tenon_kernel_limits *limits, tenon_backend_kernel **kernel)
{
    tenon_status status = metadata_check_layout(image->bytes, image->size, signature);
    if (status)
        return status;

    hipFunction_t function = NULL;
    int largest = 0, resident = 0;
    driver_scope scope = scope_enter(image->device->index);
    CALL(scope, hipModuleGetFunction, &function, image->handle, signature->symbol);
    CALL(scope, hipFuncGetAttribute, &largest, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
    const int best = largest < BEST_GROUP_SIZE ? largest : BEST_GROUP_SIZE;
    CALL(scope, hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, &resident, function, best, 0);
    status = scope_leave(&scope);
    if (status)
        return TENON_FAIL(status, "entry %s: %s", signature->symbol, tenon_last_error());

    limits->max_group_size = (uint32_t)largest;
    limits->best_group_size = (uint32_t)best;
    limits->resident_groups =
        (uint32_t)((resident > 0 ? resident : 1) * image->device->compute_units);
    limits->max_groups = (uint64_t)image->device->max_groups;
    limits->max_threads = UINT32_MAX; /* a dispatch counts threads, not groups, in 32 bits */

    *kernel = malloc(sizeof **kernel);
    if (!*kernel)
        return TENON_FAIL_TO_ALLOCATE("a kernel");
    **kernel =
        (tenon_backend_kernel){function, tenon_layout_bytes(signature), image->device->index};
    return TENON_OK;
}

void kernel_release(tenon_backend_kernel *kernel)
{
    free(kernel);
}
