/* Pinned host memory, and knowing it again by its address. */
#ifndef CORE_TRANSFER_PINNED_H
#define CORE_TRANSFER_PINNED_H

#include "device/physical.h"

#include <stdbool.h>

/* Memory from the backend, or from the C library if the backend has none. It is idle when it is
 * released, and may be null then. */
tenon_status pinned_obtain(struct physical *physical, uint64_t bytes, void **host);
void pinned_release(struct physical *physical, void *host);

/* Sets `is_pinned` if the bytes lie within one tenon_pinned_alloc of this device. Fails if they
 * begin in any and run past its end. */
tenon_status pinned_locate(const struct physical *physical, const void *host, uint64_t bytes,
                           const char *caller, bool *is_pinned);

/* The refusal of a call that does not wait, and was given other memory. */
tenon_status pinned_refuse(const struct physical *physical, const char *caller);

#endif
