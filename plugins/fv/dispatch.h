/* Handing a batch to the realisation that its method names. */
#ifndef FV_DISPATCH_H
#define FV_DISPATCH_H

#include "specialisation.h"

/* Enqueues one time step. The method has passed method_resolve, and the batch batch_check. */
tenon_status dispatch_enqueue(tenon_stream *stream, specialisation *self, tenon_fv_method method,
                              const tenon_fv_batch *batch);

/* tenon_fv_step. */
tenon_status dispatch_step(tenon_stream *stream, tenon_fv fv, tenon_fv_method method,
                           const tenon_fv_batch *batch);

#endif
