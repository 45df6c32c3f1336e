/* The native extension. The device's memory is the host's, and a stream has no handle. */
#include "backend.h"

static tenon_status check_null(const void *native)
{
    if (!native)
        return TENON_OK;
    return TENON_REFUSE("the cpu backend's only native stream is null");
}

static tenon_status stream_locate(void *native, uint32_t *index, void **context)
{
    (void)index, (void)context;
    return check_null(native);
}

static tenon_status stream_adopt(tenon_backend_device *device, void *native,
                                 tenon_backend_stream **stream)
{
    const tenon_status status = check_null(native);
    return status ? status : stream_create(device, stream);
}

static tenon_status wrap(tenon_backend_device *device, void *memory, uint64_t bytes,
                         tenon_wrapped *wrapped)
{
    (void)device, (void)bytes;
    wrapped->base = memory;
    return TENON_OK;
}

const tenon_native_extension native_extension = {
    .header = TENON_TABLE(tenon_native_extension, TENON_NATIVE_MAJOR, TENON_NATIVE_MINOR),
    .stream_locate = stream_locate,
    .stream_adopt = stream_adopt,
    .wrap_device = wrap,
    .wrap_host = wrap};
