/* The hip backend's objects and slots. tenon/plugin.h says what each slot does. */
#ifndef HIP_BACKEND_H
#define HIP_BACKEND_H

#include "driver.h"

#include <tenon/backend/compiler.h>
#include <tenon/backend/graph.h>
#include <tenon/backend/native.h>
#include <tenon/backend/profiler.h>
#include <tenon/backend/shared.h>
#include <tenon/backend/slots.h>

struct tenon_backend_device {
    int index;
    int compute_units;
    int max_groups;
};

struct tenon_backend_stream {
    int device;
    hipStream_t handle;
    bool adopted;
};

struct tenon_backend_event {
    int device;
    hipEvent_t handle;
};

struct tenon_backend_image {
    const tenon_backend_device *device;
    hipModule_t handle;
    const void *bytes;
    uint64_t size;
};

struct tenon_backend_kernel {
    hipFunction_t handle;
    size_t argument_bytes;
    int device;
};

tenon_status device_read_properties(uint32_t index, hipDeviceProp_t *properties);

/* The runtime's form of a place in device memory. */
static inline void *memory_address(tenon_memory place)
{
    return (char *)place.base + place.offset_bytes;
}

/* The initialiser of the list by which a launch passes its argument block. */
#define KERNEL_ARGUMENTS(kernel, info)                                                        \
    {                                                                                         \
        HIP_LAUNCH_PARAM_BUFFER_POINTER, (void *)(info)->block, HIP_LAUNCH_PARAM_BUFFER_SIZE, \
            &(kernel)->argument_bytes, HIP_LAUNCH_PARAM_END                                   \
    }

extern const tenon_graph_extension graph_extension;
extern const tenon_native_extension native_extension;
extern const tenon_compiler compiler_extension;
extern const tenon_shared_extension shared_extension;
extern const tenon_profiler_extension profiler_extension;

#endif
