/* The backend's native handles, and allocations over the application's memory. */
#ifndef CORE_NATIVE_NATIVE_H
#define CORE_NATIVE_NATIVE_H

#include "loader/selection/select.h"
#include "memory/pool.h"

#include <tenon/backend/native.h>

/* Null if the backend has no such extension, or one that lacks a mandatory slot. */
const tenon_native_extension *native_find(const tenon_backend *backend);

/* The same, as a refusal. */
tenon_status native_require(const selected_device *device, const char *caller,
                            const tenon_native_extension **native);

/* Says where the memory at the allocation's base lies among all the device's. */
void native_place(struct allocation *allocation);

/* Whether a buffer wraps any of these bytes of the host. */
bool native_wraps_host(struct physical *physical, const void *host, uint64_t bytes);

/* Ends an allocation that wraps the application's memory. Its handle is stale, and it is in no list
 * of allocations. The caller does not hold the pool's lock. */
void native_unwrap(struct allocation *allocation);

#endif
