#include "backend.h"

tenon_status device_count(uint32_t *count)
{
    return driver_start(count);
}

static tenon_status read_properties(uint32_t index, hipDeviceProp_t *properties)
{
    memset(properties, 0, sizeof *properties);
    driver_scope scope = scope_enter(NO_DEVICE);
    CALL(scope, hipGetDeviceProperties, properties, (int)index);
    return scope_leave(&scope);
}

tenon_status device_describe(uint32_t index, size_t info_bytes, tenon_device_info *info)
{
    hipDeviceProp_t properties;
    const tenon_status status = read_properties(index, &properties);
    if (status)
        return status;
    hipUUID uuid = {{0}};
    driver_scope scope = scope_enter(NO_DEVICE);
    if (driver.hipDeviceGetUuid)
        CALL(scope, hipDeviceGetUuid, &uuid, (int)index);

    tenon_device_info found = {.memory_bytes = properties.totalGlobalMem,
                               .kind = TENON_DEVICE_GPU,
                               .has_fp64 = 1,
                               .compute_units = (uint32_t)properties.multiProcessorCount};
    memcpy(found.name, properties.name, sizeof found.name - 1);
    memcpy(found.arch, properties.gcnArchName, sizeof found.arch - 1);
    memcpy(found.uuid, uuid.bytes, sizeof found.uuid);
    memcpy(info, &found, info_bytes < sizeof found ? info_bytes : sizeof found);
    return scope_leave(&scope);
}

tenon_status device_open(uint32_t index, tenon_backend_device **device)
{
    hipDeviceProp_t properties;
    const tenon_status status = read_properties(index, &properties);
    if (status)
        return status;
    *device = malloc(sizeof **device);
    if (!*device)
        return TENON_FAIL_TO_ALLOCATE("a device");
    **device = (tenon_backend_device){(int)index, properties.multiProcessorCount,
                                      properties.maxGridSize[0]};
    return TENON_OK;
}

void device_close(tenon_backend_device *device)
{
    free(device);
}
