/* The task-graph realisation. Graphs are recorded when they are first needed, and the latest few
 * are kept. */
#ifndef FV_TASKS_H
#define FV_TASKS_H

#include "specialisation.h"

/* For a batch that is right and not empty, on a stream that is not recording. */
tenon_status tasks_replay(tenon_stream *stream, specialisation *self, tenon_fv_method method,
                          const tenon_fv_batch *batch);

/* Waits for the kept graphs and destroys them. */
tenon_status tasks_release(specialisation *self);

#endif
