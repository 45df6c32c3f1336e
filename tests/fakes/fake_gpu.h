/* Controls a fake GPU driver: lib/fakes/libcuda.so.1, or lib/fakes/libamdhip64.so.N.
 *
 * A test links one of them, and the backend's dlopen then finds it loaded. Another program gets
 * them with LD_LIBRARY_PATH, and sets them up through the environment (FAKE_HIP_... for the
 * second):
 *
 *     FAKE_CUDA_GPUS=sm_80,sm_90   the GPUs' tags; empty for none, as when all are hidden
 *     FAKE_CUDA_INIT=34            what initialising returns: 34 is the stub, 803 a version
 * mismatch
 *
 * Host memory stands in for device memory, and copies happen at once. Kernels are recorded, not
 * run. Results are numbers, which the two vendors share. */
#ifndef TESTS_FAKE_GPU_H
#define TESTS_FAKE_GPU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FAKE_API __attribute__((visibility("default")))

enum {
    FAKE_MAX_GPUS = 8,
    FAKE_KEPT_LAUNCHES = 16,
    FAKE_MULTIPROCESSORS = 20,
    FAKE_THREADS_PER_MULTIPROCESSOR = 2048,
    FAKE_SHARED_BYTES = 227 << 10, /* of a group */
    FAKE_NO_GPU = -1
};

enum {
    FAKE_INVALID_VALUE = 1,
    FAKE_OUT_OF_MEMORY = 2,
    FAKE_EXITING = 4,
    FAKE_STUB = 34,
    FAKE_NO_DEVICE = 100,
    FAKE_INVALID_DEVICE = 101,
    FAKE_INVALID_IMAGE = 200,
    FAKE_WRONG_CONTEXT = 201,
    FAKE_INVALID_HANDLE = 400,
    FAKE_NOT_FOUND = 500,
    FAKE_ILLEGAL_ADDRESS = 700,
    FAKE_VERSION_MISMATCH = 803,
    FAKE_UNKNOWN = 999
};

typedef enum fake_kind {
    FAKE_MEMORY,
    FAKE_PINNED,
    FAKE_REGISTERED, /* host memory of the application, pinned */
    FAKE_STREAM,
    FAKE_EVENT,
    FAKE_GRAPH, /* see fake_graph.h */
    FAKE_MODULE,
    FAKE_FUNCTION, /* goes with its module */
    FAKE_KINDS
} fake_kind;

typedef struct fake_gpu {
    char arch[64];
    uint64_t memory_bytes; /* 1 GiB at first */
    int fault;             /* if nonzero, the result of every call that needs this GPU */

    uint64_t used_bytes;
    int retains; /* of its primary context */
    int live[FAKE_KINDS];
    int created; /* contexts and objects, ever */
} fake_gpu;

typedef struct fake_launch {
    char symbol[128];
    int gpu;
    const void *stream;
    uint32_t groups, group_size, shared_bytes;
    size_t argument_bytes;
    uint8_t arguments[4096];
} fake_launch;

/* A test may read and write all of this while no other thread is in the driver. */
typedef struct fake_machine {
    int gpu_count;
    fake_gpu gpus[FAKE_MAX_GPUS];
    int hidden_gpus;      /* that come before these in the machine, and so shift their UUIDs */
    bool lack_unique_ids; /* AMD GPUs then all report "XX" */
    bool are_partitions;  /* of one AMD GPU: they share its ID, and differ in their PCI function */
    int init_result;
    int version;               /* in the vendor's encoding; 0 for that of the headers */
    int max_group_size;        /* of every kernel; 1024 at first */
    int private_bytes[2];      /* of every plain entry, and of every variant */
    int static_shared_bytes;   /* of every kernel */
    bool launch_needs_context; /* even in CUDA 13, which otherwise takes the stream's */
    bool has_null_stream;      /* otherwise to use it is a misuse, as only an adopter may */
    bool binding_fails;        /* no other GPU can be made current */
    bool exiting;              /* every call gives FAKE_EXITING */

    /* The call of this number, counted from 1, gives FAKE_UNKNOWN. One that releases or restores
     * something still does so. */
    uint64_t failing_call;
    const char *failed_call; /* its name, once it has failed */
    uint64_t calls;

    uint64_t launch_count;
    fake_launch launches[FAKE_KEPT_LAUNCHES];     /* by number, modulo their count */
    void (*on_launch)(const fake_launch *launch); /* may play the kernel's part */
    bool leaves_results_unset; /* those in buffers; no kernel sets one on the host */

    int misuses; /* calls that broke a rule of the real driver */
    char first_misuse[160];
} fake_machine;

FAKE_API fake_machine *fake_state(void);

/* Frees every object and starts again with these GPUs, separated by commas. */
FAKE_API void fake_reset(const char *archs);

/* The objects and context references that are alive on all GPUs. */
FAKE_API int fake_live_count(void);

/* The GPU that is current on this thread, or FAKE_NO_GPU, and a way to set it as an application
 * would. */
FAKE_API int fake_current(void);
FAKE_API void fake_set_current(int gpu);

static inline const fake_launch *fake_last_launch(void)
{
    return &fake_state()->launches[(fake_state()->launch_count - 1) % FAKE_KEPT_LAUNCHES];
}

#endif
