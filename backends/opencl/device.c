#include "backend.h"

tenon_status device_count(uint32_t *count)
{
    return catalog_read(count);
}

tenon_status device_describe(uint32_t index, size_t info_bytes, tenon_device_info *info)
{
    (void)info_bytes;
    const device_facts *facts = catalog_device(index);
    (void)snprintf(info->name, sizeof info->name, "%s", facts->name);
    (void)snprintf(info->arch, sizeof info->arch, "cl%u.%u%s", facts->tag.major, facts->tag.minor,
                   facts->tag.has_fp64 ? ":fp64+" : "");
    memcpy(info->uuid, facts->uuid, sizeof info->uuid);
    info->memory_bytes = facts->memory_bytes;
    info->kind = facts->kind;
    info->has_fp64 = facts->tag.has_fp64;
    info->compute_units = facts->compute_units;
    return TENON_OK;
}

/* Some drivers tell the cause of a failure only here. */
static void CL_CALLBACK log_notice(const char *notice, const void *details, size_t size, void *user)
{
    (void)details;
    (void)size;
    (void)user;
    tenon_log("opencl: %s", notice);
}

tenon_status device_open(uint32_t index, tenon_backend_device **device)
{
    return device_open_in(index, NULL, device);
}

tenon_status device_open_in(uint32_t index, void *context, tenon_backend_device **device)
{
    tenon_backend_device *made = calloc(1, sizeof *made);
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("a device");
    const device_facts *facts = made->facts = catalog_device(index);

    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)facts->platform, 0};
    driver_calls calls = {0};
    if (context) {
        CALL(calls, clRetainContext, context);
        made->context = calls.result ? NULL : context;
    } else {
        MAKE(calls, made->context, clCreateContext, properties, 1, &facts->handle, log_notice,
             NULL);
    }
    MAKE(calls, made->service, clCreateCommandQueue, made->context, facts->handle, 0);
    if (calls.result)
        device_close(made);
    else
        *device = made;
    return calls_status(calls);
}

void device_close(tenon_backend_device *device)
{
    if (device->service)
        RELEASE_OBJECT(clReleaseCommandQueue, device->service);
    if (device->context)
        RELEASE_OBJECT(clReleaseContext, device->context);
    free(device);
}
