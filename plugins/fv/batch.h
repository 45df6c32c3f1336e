/* Checking, allocating and slicing batches of patches. */
#ifndef FV_BATCH_H
#define FV_BATCH_H

#include "specialisation.h"

/* Refuses unknown values, and replaces the defaults by what they stand for. */
tenon_status method_resolve(const specialisation *self, tenon_fv_method *method);

/* Refuses buffers of the wrong type or length, and outputs that overlap another buffer. */
tenon_status batch_check(const tenon_fv_info *info, const tenon_fv_batch *batch);

/* Allocates buffers for `count` patches. `batch` must start as zeros, and needs batch_free even
 * after a failure. */
tenon_status batch_allocate(tenon_stream *stream, const specialisation *self, const char *label,
                            int64_t count, tenon_fv_batch *batch);
tenon_status batch_free(tenon_stream *stream, const tenon_fv_batch *batch);

/* The `count` patches from `first` on. */
tenon_status batch_slice(const specialisation *self, const tenon_fv_batch *batch, int64_t first,
                         int64_t count, tenon_fv_batch *slice);

#endif
