/* Device faults: failures of work that was already enqueued, such as an illegal address. As in CUDA
 * they are sticky, so every later call on the stream gives the same one. The driver cannot say
 * which kernel failed, so the message lists those that were in flight. */
#ifndef CORE_STREAM_FAULT_H
#define CORE_STREAM_FAULT_H

#include <tenon/tenon.h>

#include <stdatomic.h>
#include <stdbool.h>

struct stream;

enum {
    FAULT_KERNELS_KEPT = 16
};

struct fault {
    const char *_Atomic message; /* null until the stream has a fault */
    /* How many launches were enqueued, and how many of those a successful wait has covered. */
    _Atomic uint64_t launched, finished;
    _Atomic uint64_t kernels[FAULT_KERNELS_KEPT]; /* a ring of the latest kernel or graph handles */
};

static inline bool fault_is_set(const struct fault *fault)
{
    return atomic_load_explicit(&fault->message, memory_order_relaxed) != NULL;
}

/* Remembers the handle of a kernel or graph as in flight. The caller holds the stream's lock. */
static inline void fault_note_launch(struct fault *fault, uint64_t kernel)
{
    const uint64_t count = atomic_load_explicit(&fault->launched, memory_order_relaxed);
    atomic_store_explicit(&fault->kernels[count % FAULT_KERNELS_KEPT], kernel,
                          memory_order_relaxed);
    atomic_store_explicit(&fault->launched, count + 1, memory_order_release);
}

/* Turns the `status` that the backend gave into what the application gets. A
 * TENON_ERROR_DEVICE_FAULT becomes the stream's fault. If the stream has a fault, this gives that,
 * with its message; otherwise it gives `status`. The caller holds no stream's lock. */
tenon_status fault_report(struct stream *stream, tenon_status status) __attribute__((cold));

void fault_destroy(struct fault *fault);

#endif
