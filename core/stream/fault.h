/* Failures that only the device can find. One sticks to its stream, and names the suspects. */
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
    const char *_Atomic message; /* null while the stream is sound */
    _Atomic uint64_t launched, finished;
    _Atomic uint64_t kernels[FAULT_KERNELS_KEPT]; /* the latest, or graphs, by handle in a ring */
};

static inline bool fault_is_set(const struct fault *fault)
{
    return atomic_load_explicit(&fault->message, memory_order_relaxed) != NULL;
}

/* The caller holds the stream's lock. */
static inline void fault_note_launch(struct fault *fault, uint64_t kernel)
{
    const uint64_t count = atomic_load_explicit(&fault->launched, memory_order_relaxed);
    atomic_store_explicit(&fault->kernels[count % FAULT_KERNELS_KEPT], kernel,
                          memory_order_relaxed);
    atomic_store_explicit(&fault->launched, count + 1, memory_order_release);
}

/* What a call on the stream returns, given the backend's `status`: the stream's fault if it has one
 * or this is one, else `status`. The caller holds no stream's lock. */
tenon_status fault_report(struct stream *stream, tenon_status status) __attribute__((cold));

void fault_destroy(struct fault *fault);

#endif
