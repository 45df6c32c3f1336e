#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tenon_device *support_open(void)
{
    tenon_device *device = NULL;
    const tenon_status status = tenon_device_open(NULL, &device);
    if (status == TENON_OK)
        return device;
    const bool absent = status == TENON_ERROR_NO_DEVICE;
    fprintf(stderr, "%s: %s\n", absent ? "skipped" : tenon_status_name(status), tenon_last_error());
    exit(absent ? SUPPORT_SKIPPED : EXIT_FAILURE);
}

tenon_device *support_open_with_doubles(void)
{
    tenon_device *device = support_open();
    if (tenon_device_describe(device)->has_fp64)
        return device;
    fputs("skipped: the device has no double precision\n", stderr);
    exit(tenon_device_close(device) == TENON_OK ? SUPPORT_SKIPPED : EXIT_FAILURE);
}

int64_t support_size(tenon_device *device, int64_t usual, int64_t small)
{
    return strcmp(tenon_device_describe(device)->backend, "sanitizer") == 0 ? small : usual;
}

tenon_module *support_load(tenon_device *device, const char *name)
{
    tenon_module *module = NULL;
    assert_ok(tenon_module_load_from(device, support_path("lib/tenon-tests"), name, &module));
    return module;
}

tenon_kernel *support_kernel(tenon_module *module, const char *name)
{
    tenon_kernel *kernel = NULL;
    assert_ok(tenon_kernel_get(module, name, &kernel));
    return kernel;
}

tenon_buffer support_upload(tenon_stream *stream, const char *label, tenon_type type, int64_t count,
                            const void *host)
{
    tenon_buffer buffer;
    assert_ok(tenon_alloc(stream, label, type, count, &buffer));
    assert_ok(tenon_upload(stream, buffer, host, (size_t)count * tenon_type_size(type)));
    assert_ok(tenon_sync(stream));
    return buffer;
}
