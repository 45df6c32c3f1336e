/* The cpu backend: its private structs, and the slots of its table, which plugin.h describes. */
#ifndef CPU_BACKEND_H
#define CPU_BACKEND_H

#include <tenon/dialect/share.h>
#include <tenon/plugin.h>

#include <stdatomic.h>

#define FAIL_NO_MEMORY() TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "the host is out of memory")

struct tenon_backend_device {
    uint64_t memory_bytes;
    _Atomic uint64_t held_bytes;
    double wake_nanoseconds; /* work that takes one thread less time is not worth sharing */
};

/* All work is done before the call that submits it returns, so a stream has no queue. */
struct tenon_backend_stream {
    tenon_backend_device *device;
};

struct tenon_backend_event {
    _Atomic int64_t nanoseconds;
};

struct tenon_backend_image {
    void *library;
    int descriptor; /* of the memory file that the library is named after, or -1 */
};

struct tenon_backend_kernel {
    tn_entry *entry;
    uint32_t result_count;
    _Atomic float item_nanoseconds; /* what an item cost lately; 0 before the first measurement */
};

/* tags.c */
typedef struct cpu_level {
    const char *tag;
    uint16_t machine; /* as an ELF header names it */
} cpu_level;

/* Null if `tag` is none. */
const cpu_level *cpu_level_find(const char *tag);
tenon_status cpu_tag_check(const char *tag);
tenon_status cpu_tag_rank(const char *tag, const char *device_arch, int64_t *rank);

/* device.c */
tenon_status cpu_device_count(uint32_t *count);
tenon_status cpu_device_describe(uint32_t index, size_t info_bytes, tenon_device_info *info);
tenon_status cpu_device_open(uint32_t index, tenon_backend_device **device);
void cpu_device_close(tenon_backend_device *device);

/* memory.c */
tenon_status cpu_memory_allocate(tenon_backend_device *device, uint64_t bytes, void **base);
void cpu_memory_release(tenon_backend_device *device, void *base);
tenon_status cpu_memory_available(tenon_backend_device *device, uint64_t *bytes);
tenon_status cpu_host_allocate(tenon_backend_device *device, uint64_t bytes, void **host,
                               void **base);
tenon_status cpu_upload(tenon_backend_stream *stream, tenon_memory to, const void *from,
                        uint64_t bytes);
tenon_status cpu_download(tenon_backend_stream *stream, void *to, tenon_memory from,
                          uint64_t bytes);
tenon_status cpu_copy(tenon_backend_stream *stream, tenon_memory to, tenon_memory from,
                      uint64_t bytes);

/* stream.c */
tenon_status cpu_stream_create(tenon_backend_device *device, tenon_backend_stream **stream);
void cpu_stream_destroy(tenon_backend_stream *stream);
tenon_status cpu_stream_sync(tenon_backend_stream *stream);
tenon_status cpu_event_create(tenon_backend_device *device, tenon_backend_event **event);
void cpu_event_destroy(tenon_backend_event *event);
tenon_status cpu_event_record(tenon_backend_stream *stream, tenon_backend_event *event);
tenon_status cpu_event_wait(tenon_backend_stream *stream, tenon_backend_event *event);
tenon_status cpu_event_sync(tenon_backend_event *event);
tenon_status cpu_event_elapsed(tenon_backend_event *start, tenon_backend_event *end,
                               double *seconds);

/* image.c */
tenon_status cpu_image_check(const char *tag, const void *bytes, uint64_t size);
tenon_status cpu_image_load(tenon_backend_device *device, const char *tag, const void *bytes,
                            uint64_t size, tenon_backend_image **image);
void cpu_image_unload(tenon_backend_image *image);
tenon_status cpu_kernel_find(tenon_backend_image *image, const tenon_kernel_signature *signature,
                             tenon_kernel_limits *limits, tenon_backend_kernel **kernel);
void cpu_kernel_release(tenon_backend_kernel *kernel);

/* launch.c */
tenon_status cpu_launch(tenon_backend_stream *stream, tenon_backend_kernel *kernel,
                        const tenon_launch_info *launch);

#endif
