/* Pinned (page-locked) host memory, and finding out whether an address lies in some. */
#ifndef CORE_TRANSFER_PINNED_H
#define CORE_TRANSFER_PINNED_H

#include "stream/physical.h"

#include <stdbool.h>

/* Gets pinned memory from the backend, or ordinary memory if the backend has none. `base` is the
 * same memory as kernels address it, or null if they cannot. */
tenon_status pinned_obtain(struct physical *physical, uint64_t bytes, void **host, void **base);
/* No queued work may still use the memory. Null is allowed. */
void pinned_release(struct physical *physical, void *host);

struct pinning {
    bool is_pinned;     /* within one tenon_pinned_alloc of this device */
    tenon_memory place; /* the same bytes as kernels reach them; the base is null if they cannot */
};

/* Finds out whether the bytes are pinned for this device. Fails if they begin in any device's
 * pinned block and run past its end. */
tenon_status pinned_locate(const struct physical *physical, const void *host, uint64_t bytes,
                           const char *caller, struct pinning *pinning);

/* Refuses an asynchronous transfer whose host memory is not pinned. */
tenon_status pinned_refuse(const struct physical *physical, const char *caller);

#endif
