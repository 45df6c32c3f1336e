/* The cuda backend's objects and slots. tenon/plugin.h says what each slot does. */
#ifndef CUDA_BACKEND_H
#define CUDA_BACKEND_H

#include "driver.h"

#include <tenon/backend/native.h>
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

struct tenon_backend_kernel {
    CUfunction handle;
    size_t argument_bytes;
};

/* The driver's form of a place in device memory. */
static inline CUdeviceptr memory_address(tenon_memory place)
{
    return (uintptr_t)place.base + place.offset_bytes;
}

extern const tenon_native_extension native_extension;

#endif
