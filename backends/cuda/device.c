#include "backend.h"

tenon_status device_count(uint32_t *count)
{
    return driver_start(count);
}

tenon_status device_describe(uint32_t index, size_t info_bytes, tenon_device_info *info)
{
    tenon_device_info found = {.kind = TENON_DEVICE_GPU, .has_fp64 = 1};
    CUdevice handle = 0;
    CUuuid uuid = {{0}};
    size_t bytes = 0;
    int major = 0, minor = 0, multiprocessors = 0;

    driver_scope scope = {0};
    CALL(scope, cuDeviceGet, &handle, (int)index);
    CALL(scope, cuDeviceGetName, found.name, sizeof found.name - 1, handle);
    CALL(scope, cuDeviceGetUuid_v2, &uuid, handle);
    CALL(scope, cuDeviceTotalMem, &bytes, handle);
    CALL(scope, cuDeviceGetAttribute, &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, handle);
    CALL(scope, cuDeviceGetAttribute, &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, handle);
    CALL(scope, cuDeviceGetAttribute, &multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT,
         handle);
    const tenon_status status = scope_leave(&scope);
    if (status)
        return status;

    (void)snprintf(found.arch, sizeof found.arch, "sm_%d%d", major, minor);
    memcpy(found.uuid, uuid.bytes, sizeof found.uuid);
    found.memory_bytes = bytes;
    found.compute_units = (uint32_t)multiprocessors;
    memcpy(info, &found, info_bytes < sizeof found ? info_bytes : sizeof found);
    return TENON_OK;
}

tenon_status device_open(uint32_t index, tenon_backend_device **device)
{
    tenon_backend_device *made = calloc(1, sizeof *made);
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("a device");

    driver_scope scope = {0};
    CALL(scope, cuDeviceGet, &made->handle, (int)index);
    CALL(scope, cuDeviceGetAttribute, &made->multiprocessors,
         CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, made->handle);
    CALL(scope, cuDeviceGetAttribute, &made->max_groups, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X,
         made->handle);
    CALL(scope, cuDriverGetVersion, &made->driver_version);
    CALL(scope, cuDevicePrimaryCtxRetain, &made->context, made->handle);
    const tenon_status status = scope_leave(&scope);
    if (status)
        free(made);
    else
        *device = made;
    return status;
}

void device_close(tenon_backend_device *device)
{
    driver_scope scope = {0};
    CALL(scope, cuDevicePrimaryCtxRelease, device->handle);
    scope_leave_quietly(&scope);
    free(device);
}
