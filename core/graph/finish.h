/* From captured steps to a graph that can be replayed, as cudaGraphInstantiate does. */
#ifndef CORE_GRAPH_FINISH_H
#define CORE_GRAPH_FINISH_H

#include "capture/graph.h"

/* Derives the edges, allocates scratch memory for reductions, builds the driver's graph where there
 * is one, and gives the graph its handle. `stream` has just stopped recording it. */
tenon_status graph_finish(struct graph *graph, struct stream *stream);

#endif
