/* Dynamic shared memory: working out from a launch's arguments how much its kernel needs. Each
 * function here does nothing for a kernel that has none. */
#ifndef CORE_MODULE_SHARED_H
#define CORE_MODULE_SHARED_H

#include "module/module.h"

/* Sets `shared_limit_bytes`, or refuses the kernel if its backend has no such memory. */
tenon_status shared_find_limit(struct kernel *kernel);

/* Sets `static_shared_bytes`, for an entry that the backend has just found. */
tenon_status shared_prepare(struct kernel *kernel);

/* Refuses a kernel whose arrays all have constant sizes, and pass the limit. */
tenon_status shared_check_constant(const struct kernel *kernel);

/* Sets the hidden parameters in `block` from the arguments there, and gives the bytes that a group
 * needs. A size that is not positive is TENON_ERROR_SIGNATURE, and too much is
 * TENON_ERROR_UNSUPPORTED. */
tenon_status shared_bind(const struct kernel *kernel, uint8_t *block, uint64_t *bytes);

#endif
