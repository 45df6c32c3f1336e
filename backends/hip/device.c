#include "backend.h"

tenon_status device_count(uint32_t *count)
{
    return driver_start(count);
}

tenon_status device_read_properties(uint32_t index, hipDeviceProp_t *properties)
{
    memset(properties, 0, sizeof *properties);
    driver_scope scope = scope_enter(NO_DEVICE);
    CALL(scope, hipGetDeviceProperties, properties, (int)index);
    return scope_leave(&scope);
}

/* Ranks tell GPUs apart by this, whichever of them each rank can see. A GPU with no unique ID
 * reports "XX", and the partitions of one GPU may all report its ID. Those get their PCI address,
 * such as "0000:c1:00.2", whose last digit numbers the partition. */
static tenon_status read_uuid(uint32_t index, uint8_t uuid[sizeof(hipUUID)])
{
    static const hipUUID none, unknown = {"XX"};
    hipUUID id = none;
    char address[sizeof id + 1] = "";
    driver_scope scope = scope_enter(NO_DEVICE);
    if (driver.hipDeviceGetUuid)
        CALL(scope, hipDeviceGetUuid, &id, (int)index);
    CALL(scope, hipDeviceGetPCIBusId, address, sizeof address, (int)index);

    const bool has_id =
        memcmp(&id, &none, sizeof id) != 0 && strncmp(id.bytes, unknown.bytes, sizeof id) != 0;
    const bool is_first_partition = strstr(address, ".0") != NULL;
    memcpy(uuid, has_id && is_first_partition ? id.bytes : address, sizeof id);
    return scope_leave(&scope);
}

tenon_status device_describe(uint32_t index, size_t info_bytes, tenon_device_info *info)
{
    hipDeviceProp_t properties;
    tenon_status status = device_read_properties(index, &properties);
    if (status)
        return status;
    tenon_device_info found = {.memory_bytes = properties.totalGlobalMem,
                               .kind = TENON_DEVICE_GPU,
                               .has_fp64 = 1,
                               .compute_units = (uint32_t)properties.multiProcessorCount};
    memcpy(found.name, properties.name, sizeof found.name - 1);
    memcpy(found.arch, properties.gcnArchName, sizeof found.arch - 1);
    status = read_uuid(index, found.uuid);
    memcpy(info, &found, info_bytes < sizeof found ? info_bytes : sizeof found);
    return status;
}

tenon_status device_open(uint32_t index, tenon_backend_device **device)
{
    hipDeviceProp_t properties;
    const tenon_status status = device_read_properties(index, &properties);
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
