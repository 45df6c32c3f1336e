/* Checking a batch, and handing it to a realisation. */
#ifndef FV_BATCH_H
#define FV_BATCH_H

#include "specialisation.h"

/* Refuses unknown values, and replaces the defaults by what they stand for. */
tenon_status method_resolve(const specialisation *self, tenon_fv_method *method);

/* Room for `count` patches. `batch` starts as zeros, and batch_free takes it after a failure too.
 */
tenon_status batch_allocate(tenon_stream *stream, const specialisation *self, const char *label,
                            int64_t count, tenon_fv_batch *batch);
tenon_status batch_free(tenon_stream *stream, const tenon_fv_batch *batch);

/* The `count` patches from `first` on. */
tenon_status batch_slice(const specialisation *self, const tenon_fv_batch *batch, int64_t first,
                         int64_t count, tenon_fv_batch *slice);

/* For a resolved method and a batch that is known to be right. */
tenon_status batch_enqueue(tenon_stream *stream, specialisation *self, tenon_fv_method method,
                           const tenon_fv_batch *batch);

/* tenon_fv_step. */
tenon_status batch_step(tenon_stream *stream, tenon_fv fv, tenon_fv_method method,
                        const tenon_fv_batch *batch);

#endif
