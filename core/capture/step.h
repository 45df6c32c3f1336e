/* From a command, which lasts for one call, to a step that lasts as long as its graph. */
#ifndef CORE_CAPTURE_STEP_H
#define CORE_CAPTURE_STEP_H

#include "capture/graph.h"

/* After a failure the graph is fit only to be destroyed. */
tenon_status step_add_launch(struct graph *graph, const struct bound_launch *launch);
tenon_status step_add_copy(struct graph *graph, const struct command *copy);

/* Points a reducing launch at other scratch memory than its stream's. */
void step_use_scratch(struct step *step, tenon_memory scratch);

/* Points the faults that a launch may raise at a stream's alarm. */
void step_use_assert_mailbox(struct step *step, const struct results *results);

#endif
