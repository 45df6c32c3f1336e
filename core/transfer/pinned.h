/* Pinned host memory, and knowing it again by its address. */
#ifndef CORE_TRANSFER_PINNED_H
#define CORE_TRANSFER_PINNED_H

#include "stream/physical.h"

#include <stdbool.h>

/* Memory from the backend, or from the C library if the backend has none. It is idle when it is
 * released, and may be null then. `base` is as in the slot host_allocate. */
tenon_status pinned_obtain(struct physical *physical, uint64_t bytes, void **host, void **base);
void pinned_release(struct physical *physical, void *host);

struct pinning {
    bool is_pinned;     /* within one tenon_pinned_alloc of this device */
    tenon_memory place; /* the same bytes as kernels reach them; the base is null if they cannot */
};

/* Fails if the bytes begin in any device's pinned memory and run past its end. */
tenon_status pinned_locate(const struct physical *physical, const void *host, uint64_t bytes,
                           const char *caller, struct pinning *pinning);

/* The refusal of a call that does not wait, and was given other memory. */
tenon_status pinned_refuse(const struct physical *physical, const char *caller);

#endif
