/* What the solver does on the device between the steps of fv. */
#include "shared.h"

#include <tenon/fv/types.h>

#if TN_HAS_FP64

TN_KERNEL(fill_patches,
          (int64_t count, int32_t padded_cells, int32_t interior_cells, int32_t axes,
           TN_GLOBAL const int64_t *links, TN_GLOBAL const double *TN_RESTRICT interiors,
           TN_GLOBAL double *TN_RESTRICT padded))
{
    TN_FOR_2D(cell, patch, padded_cells, count) {
        const int64_t link = links[patch * padded_cells + cell];
        if (link == NO_LINK)
            continue;
        TN_GLOBAL const double *from = interiors + (link >> LINK_SHIFT);
        TN_GLOBAL double *to = padded + patch * padded_cells * (axes + 2) + cell;
        const int mirrored = (int)(link & ((1 << LINK_SHIFT) - 1)) << MOMENTUM;
        for (int v = 0; v < axes + 2; ++v) {
            const double value = from[v * interior_cells];
            to[v * padded_cells] = mirrored >> v & 1 ? -value : value;
        }
    }
}

TN_KERNEL(set_time,
          (int64_t count, double time, double time_step, TN_GLOBAL tenon_fv_patch *patches))
{
    TN_FOR(patch, count) {
        patches[patch].time = time;
        patches[patch].time_step = time_step;
    }
}

TN_KERNEL(largest, (int64_t count, TN_GLOBAL const double *speeds, TN_RESULT(double) result))
{
    double speed = 0;
    TN_FOR(patch, count)
        speed = tn_max(speed, speeds[patch]);
    tn_reduce_max(result, speed);
}

#endif
