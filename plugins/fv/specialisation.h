/* A specialisation is the scheme compiled for one system of equations and one size of patch. This
 * is the object behind a tenon_fv handle: the kernels, their description, and the resources that
 * are kept between steps. lifecycle.c creates and destroys it. */
#ifndef FV_SPECIALISATION_H
#define FV_SPECIALISATION_H

#include "idle_cache.h"

#include <tenon/failure.h>
#include <tenon/fv.h>

#include <stdatomic.h>
#include <stdbool.h>

#define TRY TENON_TRY
#define REFUSE TENON_REFUSE
#define NO_MEMORY_FOR(what) TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "no host memory for " what)

/* Indices into `kernels`. The patchwise kernel has two variants, for SoA and then AoS data. The
 * update has four, at KERNEL_UPDATE + (data is AoS) + 2 * (temporaries are AoS). */
enum {
    KERNEL_COPY,
    KERNEL_EIGENVALUES,
    KERNEL_FLUXES,
    KERNEL_PRODUCTS,
    KERNEL_SOURCES,
    KERNEL_REDUCE,
    KERNEL_UPDATE,
    KERNEL_PATCHWISE = KERNEL_UPDATE + 4,
    KERNEL_COUNT = KERNEL_PATCHWISE + 2
};

typedef struct specialisation {
    idle_link link;
    _Atomic uint64_t generation; /* rises on destruction, which makes the handles stale */

    tenon_fv_info info;
    tenon_device *device;
    tenon_module *compiled;              /* null unless the specialisation owns its module */
    tenon_kernel *kernels[KERNEL_COUNT]; /* null for a step that is switched off */
    int64_t interior_cells;
    int64_t strip_cells; /* in a patch with one halo layer along one axis; see fv/sites.h */
    int32_t patch_items, reduce_items; /* the group sizes of the patchwise and reduce kernels */

    idle_cache task_graphs, pipelines;
} specialisation;

/* tenon_fv_describe. */
const tenon_fv_info *specialisation_describe(tenon_fv fv);

/* Refuses a null or stale handle. */
tenon_status specialisation_find(tenon_fv fv, specialisation **self);

#endif
