/* The opencl backend's objects and slots. tenon/plugin.h says what each slot does. */
#ifndef OPENCL_BACKEND_H
#define OPENCL_BACKEND_H

#include "catalog.h"
#include "private_memory.h"

#include <tenon/backend/compiler.h>
#include <tenon/backend/native.h>
#include <tenon/backend/shared.h>
#include <tenon/backend/slots.h>

#include <pthread.h>
#include <stdatomic.h>

struct tenon_backend_device {
    const device_facts *facts;
    cl_context context;
    cl_command_queue service; /* for allocating and mapping, which belong to no stream */
    _Atomic uint64_t held_bytes;
};

/* What the core holds as a base. */
typedef struct allocation {
    cl_mem handle;
    uint64_t bytes;
    uint64_t serial; /* never 0 and never reused, unlike the handle and this struct's address */
} allocation;

struct tenon_backend_stream {
    const tenon_backend_device *device;
    cl_command_queue queue;
};

struct tenon_backend_event {
    pthread_mutex_t lock;
    cl_event mark; /* the latest, or null */
};

struct tenon_backend_image {
    const tenon_backend_device *device;
    const char *source;
    cl_program program;
    names *private_memory; /* null unless the driver needs the estimate */
};

/* One argument of the kernel as the generator rewrote it. */
typedef struct argument {
    enum {
        ARGUMENT_VALUE,
        ARGUMENT_BASE,
        ARGUMENT_OFFSET,
        ARGUMENT_PARTS,
        ARGUMENT_SHARED
    } kind;
    uint32_t from; /* the offset of a value in the block, or the index of a place */
    uint32_t size_bytes;
    bool is_set;
    uint64_t held; /* if it is set, the bits that the driver has, or the serial of a base */
} argument;

/* A cl_kernel keeps its arguments, so it serves one launch at a time. */
struct tenon_backend_kernel {
    pthread_mutex_t lock;
    cl_kernel handle;
    bool reduces;
    uint32_t best_group_size;
    uint64_t static_shared_bytes;
    uint32_t argument_count;
    argument arguments[];
};

/* device_open in a context of the application, or in a new one if that is null. */
tenon_status device_open_in(uint32_t index, void *context, tenon_backend_device **device);

/* Takes over the caller's reference to the queue, also if it fails. */
tenon_status stream_of_queue(const tenon_backend_device *device, cl_command_queue queue,
                             tenon_backend_stream **stream);

/* A record with a new serial and no buffer, or null. */
allocation *allocation_create(void);

extern const tenon_native_extension native_extension;
extern const tenon_compiler compiler_extension;
extern const tenon_shared_extension shared_extension;

/* An image may begin with this, then with more options for the device's compiler, up to a newline.
 */
#define IMAGE_OPTIONS_MARK "// options:"

#endif
