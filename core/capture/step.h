/* Making a graph's step from a command. A command points into its caller's stack, so the step
 * copies all that it needs. */
#ifndef CORE_CAPTURE_STEP_H
#define CORE_CAPTURE_STEP_H

#include "capture/graph.h"

/* Each appends a step. After a failure the graph can only be destroyed. */
tenon_status step_add_launch(struct graph *graph, const struct bound_launch *launch);
tenon_status step_add_copy(struct graph *graph, const struct command *copy);

/* Points a launch's reductions at the graph's own scratch memory. They were bound to that of the
 * recording stream, and a replay may be on another. */
void step_use_scratch(struct step *step, tenon_memory scratch);

/* Points the device asserts that a launch may raise, and its messages, at the stream that replays
 * it. */
void step_report_to(struct step *step, const struct stream *stream);

/* For a graph of the driver's: has a launch count the results that it sets in buffers. The steps of
 * one kernel share a counter for each result. There is room for GRAPH_MAX_COUNTERS at `counters`,
 * and more are TENON_ERROR_UNSUPPORTED. */
tenon_status step_use_tally(struct step *step, struct tally *tally, tenon_memory counters);

#endif
