/* What an AMD code object's notes say about its target and its kernels. The bytes are untrusted. */
#ifndef HIP_METADATA_H
#define HIP_METADATA_H

#include <tenon/backend/elf.h>
#include <tenon/plugin.h>

/* The target ID, such as gfx90a:xnack+. False if the code object is too old to give one. */
bool metadata_target(const tenon_elf *elf, tenon_bytes *target);

/* Refuses a kernel whose parameters lie elsewhere than `signature` says, or that is not listed.
 * An image that has no such notes passes. */
tenon_status metadata_check_layout(const void *bytes, uint64_t size,
                                   const tenon_kernel_signature *signature);

#endif
