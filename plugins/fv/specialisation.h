/* A specialisation: its kernels, what it said about itself, and what it keeps between steps. */
#ifndef FV_SPECIALISATION_H
#define FV_SPECIALISATION_H

#include "shelf.h"

#include <tenon/failure.h>
#include <tenon/fv.h>

#include <stdatomic.h>
#include <stdbool.h>

#define TRY TENON_TRY
#define REFUSE TENON_REFUSE
#define NO_MEMORY_FOR(what) TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "no host memory for " what)

/* Kernels that differ in their layouts follow each other: SoA, then AoS, and the data's layout
 * varies faster than the temporaries'. */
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
    shelved spare;
    _Atomic uint64_t generation;

    tenon_fv_info info;
    tenon_device *device;
    tenon_module *compiled;              /* null unless the specialisation owns its module */
    tenon_kernel *kernels[KERNEL_COUNT]; /* null for a step that is switched off */
    int64_t interior_cells;
    int64_t strip_cells; /* see fv/sites.h */
    int32_t patch_items, reduce_items;

    shelf task_graphs, pipelines;
} specialisation;

tenon_status specialisation_create(tenon_device *device, tenon_module *module, const char *name,
                                   tenon_fv *fv);
tenon_status specialisation_destroy(tenon_fv fv);
const tenon_fv_info *specialisation_describe(tenon_fv fv);

/* Refuses a null or stale handle. */
tenon_status specialisation_find(tenon_fv fv, specialisation **self);

#endif
