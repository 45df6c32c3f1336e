/* A few functions of libtenon, for script.sh to record and then to change. */
#include <tenon/tenon.h>

const char *tenon_version(void)
{
    return "fake";
}

size_t tenon_type_size(tenon_type type)
{
    return type;
}

const tenon_device_info *tenon_device_describe(tenon_device *device)
{
    static const tenon_device_info info = {.kind = TENON_DEVICE_CPU};
    return device ? &info : NULL;
}

tenon_status tenon_sync(tenon_stream *stream)
{
    return stream ? TENON_OK : TENON_ERROR_IO;
}
