/* A graph's edges: the dependencies that graph/hazards.h finds, less those that other edges imply
 * (a transitive reduction). */
#ifndef CORE_GRAPH_EDGES_H
#define CORE_GRAPH_EDGES_H

#include "capture/graph.h"

/* Sets the edges of the graph and of each step. It adds some where more than TENON_GRAPH_MAX_WIDTH
 * steps could otherwise run at once. */
tenon_status edges_derive(struct graph *graph);

#endif
