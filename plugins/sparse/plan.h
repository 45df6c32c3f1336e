/* Making a plan, and finding its tilings again. */
#ifndef SPARSE_PLAN_H
#define SPARSE_PLAN_H

#include "tiling.h"

#include <tenon/sparse.h>

/* Does tenon_sparse_plan_create. */
tenon_status plan_make(tenon_stream *stream, int64_t rows, int64_t columns, tenon_buffer offsets,
                       tenon_buffer indices, uint32_t flags, tenon_sparse_plan *plan);

/* Checks that the plan is live and has the tiling that is asked for, and gives that. */
tenon_status plan_tiling(const tenon_sparse_plan *plan, bool is_transposed, tiling *found);

#endif
