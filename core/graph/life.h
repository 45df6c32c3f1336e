/* Creating and destroying a graph. */
#ifndef CORE_GRAPH_LIFE_H
#define CORE_GRAPH_LIFE_H

#include "capture/graph.h"

/* An empty graph. The device owns it, and device_discard destroys it. */
tenon_status graph_create(struct device *device, struct graph **graph);

/* Makes `stream` wait for the stream that last worked on the graph's memory. If `stream` is null,
 * the host waits instead. */
tenon_status graph_wait_for_last_use(struct graph *graph, struct stream *stream);

#endif
