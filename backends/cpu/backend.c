/* The table of the cpu backend. */
#include "backend.h"

#include <string.h>

static const struct {
    const char *name;
    const tenon_table *table;
} extensions[] = {
    {NULL, NULL},
};

static const tenon_table *find_extension(const char *name, uint32_t major)
{
    for (size_t i = 0; extensions[i].name; ++i)
        if (strcmp(extensions[i].name, name) == 0 && extensions[i].table->major == major)
            return extensions[i].table;
    return NULL;
}

static const tenon_backend backend = {
    .header = TENON_TABLE(tenon_backend, TENON_ABI_MAJOR, TENON_ABI_MINOR),
    .tag_check = cpu_tag_check,
    .tag_rank = cpu_tag_rank,
    .device_count = cpu_device_count,
    .device_describe = cpu_device_describe,
    .device_open = cpu_device_open,
    .device_close = cpu_device_close,
    .memory_allocate = cpu_memory_allocate,
    .memory_release = cpu_memory_release,
    .stream_create = cpu_stream_create,
    .stream_destroy = cpu_stream_destroy,
    .stream_sync = cpu_stream_sync,
    .upload = cpu_upload,
    .download = cpu_download,
    .copy = cpu_copy,
    .image_load = cpu_image_load,
    .image_unload = cpu_image_unload,
    .kernel_find = cpu_kernel_find,
    .kernel_release = cpu_kernel_release,
    .launch = cpu_launch,
    .image_check = cpu_image_check,
    .memory_available = cpu_memory_available,
    .host_allocate = cpu_host_allocate,
    .host_release = cpu_memory_release,
    .event_create = cpu_event_create,
    .event_destroy = cpu_event_destroy,
    .event_record = cpu_event_record,
    .event_wait = cpu_event_wait,
    .event_sync = cpu_event_sync,
    .event_elapsed = cpu_event_elapsed,
    .extension = find_extension,
};

TENON_EXPORT_TABLE(backend);
