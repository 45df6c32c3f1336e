/* The logical steps of the scheme as separate launches, and the temporaries between them. */
#ifndef FV_STEPS_H
#define FV_STEPS_H

#include "specialisation.h"

enum {
    TEMPORARY_COUNT = 5
};

/* The buffer of a term that is switched off is empty. */
typedef struct temporaries {
    tenon_buffer buffers[TEMPORARY_COUNT];
} temporaries;

/* Allocates temporaries for `count` patches. On failure nothing is left allocated. */
tenon_status temporaries_allocate(tenon_stream *stream, const specialisation *self, int64_t count,
                                  temporaries *made);
tenon_status temporaries_free(tenon_stream *stream, const temporaries *scratch);

/* Launches the steps of a batch. `scratch` must be large enough for all its patches. */
typedef tenon_status steps_launcher(tenon_stream *stream, const specialisation *self,
                                    tenon_fv_method method, const tenon_fv_batch *batch,
                                    const temporaries *scratch);

/* Each step over all patches at once. */
steps_launcher steps_over_all;

/* All steps for one patch after another. Each patch uses slices that no other touches, so a
 * recorded graph has no edges between patches. */
steps_launcher steps_for_each;

/* Launches the steps with temporaries that go back to the pool afterwards. */
tenon_status steps_enqueue(tenon_stream *stream, const specialisation *self, tenon_fv_method method,
                           const tenon_fv_batch *batch, steps_launcher *launch);

#endif
