/* The task-graph realisation. Graphs are recorded when they are first needed, and the latest few
 * are kept. */
#ifndef FV_TASK_GRAPHS_H
#define FV_TASK_GRAPHS_H

#include "specialisation.h"

/* The batch has passed batch_check and is not empty, and the stream is not recording. */
tenon_status task_graphs_replay(tenon_stream *stream, specialisation *self, tenon_fv_method method,
                                const tenon_fv_batch *batch);

/* Waits for the kept graphs and destroys them. */
tenon_status task_graphs_release(specialisation *self);

#endif
