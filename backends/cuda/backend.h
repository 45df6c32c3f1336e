/* The cuda backend's objects and slots. tenon/plugin.h says what each slot does. */
#ifndef CUDA_BACKEND_H
#define CUDA_BACKEND_H

#include "driver.h"

#include <tenon/backend/compiler.h>
#include <tenon/backend/graph.h>
#include <tenon/backend/native.h>
#include <tenon/backend/profiler.h>
#include <tenon/backend/shared.h>
#include <tenon/backend/slots.h>

struct tenon_backend_device {
    CUdevice handle;
    CUcontext context; /* the primary one, retained */
    int multiprocessors;
    int max_groups;
    int driver_version;
};

struct tenon_backend_stream {
    CUcontext context;
    CUstream handle;
    bool adopted;
    bool implies_context; /* the driver takes a launch's context from the handle */
};

struct tenon_backend_event {
    CUcontext context;
    CUevent handle;
};

struct tenon_backend_image {
    const tenon_backend_device *device;
    CUmodule handle;
    const void *bytes;
    uint64_t size;
};

enum {
    PROLOGUE_UNREAD,
    PROLOGUE_WAITS,
    PROLOGUE_DOES_NOT_WAIT
};

struct tenon_backend_kernel {
    CUfunction handle;
    size_t argument_bytes;
    const tenon_backend_image *image;
    const char *symbol;
    _Atomic int prologue; /* read when a graph first asks */
};

/* The driver's form of a place in device memory. */
static inline CUdeviceptr memory_address(tenon_memory place)
{
    return (uintptr_t)place.base + place.offset_bytes;
}

/* The initialiser of the list by which a launch passes its argument block. */
#define KERNEL_ARGUMENTS(kernel, info)                                                      \
    {                                                                                       \
        CU_LAUNCH_PARAM_BUFFER_POINTER, (void *)(info)->block, CU_LAUNCH_PARAM_BUFFER_SIZE, \
            &(kernel)->argument_bytes, CU_LAUNCH_PARAM_END                                  \
    }

extern const tenon_graph_extension graph_extension;
extern const tenon_native_extension native_extension;
extern const tenon_compiler compiler_extension;
extern const tenon_shared_extension shared_extension;
extern const tenon_profiler_extension profiler_extension;

#endif
