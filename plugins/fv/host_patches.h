/* Patches that the application keeps in separate host arrays: checking them, and copying them to
 * and from a chunk, which holds several contiguously for transfer. */
#ifndef FV_HOST_PATCHES_H
#define FV_HOST_PATCHES_H

#include "specialisation.h"

/* The host's copy of each buffer of a tenon_fv_batch. */
typedef struct chunk {
    void *patches, *inputs, *outputs, *speeds;
} chunk;

/* Refuses wrong extents, impossible descriptions, and outputs that overlap another array. */
tenon_status host_patches_check(const tenon_fv_info *info, const tenon_fv_host_patch *patches,
                                int64_t count);

void host_patches_gather(const tenon_fv_info *info, const tenon_fv_host_patch *patches,
                         int64_t count, const chunk *to);
void host_patches_scatter(const tenon_fv_info *info, tenon_fv_host_patch *patches, int64_t count,
                          const chunk *from);

#endif
