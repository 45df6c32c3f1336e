#include "backend.h"
#include "binary.h"

#include <tenon/backend/layout.h>

/* For launches of one index a thread. */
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

    char log[1024] = "";
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes numbers in this form */
    void *values[] = {log, (void *)(sizeof log - 1)};
    driver_scope scope = scope_enter(device->context);
    CALL(scope, cuModuleLoadDataEx, &made->handle, bytes, 2, options, values);
    const tenon_status status = scope_leave(&scope);
    if (status) {
        image_unload(made);
        return TENON_FAIL(status, "the %s image does not load: %s%s%s", tag, tenon_last_error(),
                          *log ? "\n" : "", log);
    }
    *image = made;
    return TENON_OK;
}

void image_unload(tenon_backend_image *image)
{
    if (image->handle)
        RELEASE_OBJECT(image->device->context, cuModuleUnload, image->handle);
    free(image);
}

/* The driver tells where the parameters end only by failing, which compute-sanitizer reports as an
 * error, so their number comes from the image. */
static tenon_status check_layout(const tenon_backend_image *image, CUfunction function,
                                 const tenon_kernel_signature *signature)
{
    const uint32_t count = binary_parameter_count(image->bytes, image->size, signature->symbol);
    tenon_status status = count ? tenon_layout_check_end(signature, count) : TENON_OK;
    if (!driver.cuFuncGetParamInfo)
        return status;
    for (uint32_t index = 0; index < signature->parameter_count && !status; ++index) {
        size_t offset, size;
        const CUresult result = driver.cuFuncGetParamInfo(function, index, &offset, &size);
        if (result == CUDA_ERROR_INVALID_VALUE)
            return tenon_layout_check_end(signature, index);
        status = result ? driver_fail("cuFuncGetParamInfo", result)
                        : tenon_layout_check(signature, index, offset, size);
    }
    return status;
}

static tenon_status find_limits(const tenon_backend_device *device, CUfunction function,
                                tenon_kernel_limits *limits)
{
    int largest = 0, resident = 0;
    driver_scope scope = {0};
    CALL(scope, cuFuncGetAttribute, &largest, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
    const int best = largest < BEST_GROUP_SIZE ? largest : BEST_GROUP_SIZE;
    CALL(scope, cuOccupancyMaxActiveBlocksPerMultiprocessor, &resident, function, best, 0);

    limits->max_group_size = (uint32_t)largest;
    limits->best_group_size = (uint32_t)best;
    limits->resident_groups = (uint32_t)((resident > 0 ? resident : 1) * device->multiprocessors);
    limits->max_groups = (uint64_t)device->max_groups;
    limits->max_threads = limits->max_groups * limits->max_group_size;
    return scope_leave(&scope);
}

tenon_status kernel_find(tenon_backend_image *image, const tenon_kernel_signature *signature,
                         tenon_kernel_limits *limits, tenon_backend_kernel **kernel)
{
    CUfunction function = NULL;
    driver_scope scope = scope_enter(image->device->context);
    CALL(scope, cuModuleGetFunction, &function, image->handle, signature->symbol);
    tenon_status status = TENON_OK;
    if (scope.result == CUDA_ERROR_NOT_FOUND)
        status = TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image has no entry %s", signature->symbol);
    if (!scope.result)
        status = check_layout(image, function, signature);
    if (!scope.result && !status)
        status = find_limits(image->device, function, limits);
    if (status)
        scope_leave_quietly(&scope);
    else
        status = scope_leave(&scope);
    if (status)
        return status;

    *kernel = malloc(sizeof **kernel);
    if (!*kernel)
        return TENON_FAIL_TO_ALLOCATE("a kernel");
    **kernel = (tenon_backend_kernel){function, tenon_layout_bytes(signature), image,
                                      signature->symbol, PROLOGUE_UNREAD};
    return TENON_OK;
}

void kernel_release(tenon_backend_kernel *kernel)
{
    free(kernel);
}
