/* A graph's edges: its hazards, less those that other edges imply. */
#ifndef CORE_GRAPH_EDGES_H
#define CORE_GRAPH_EDGES_H

#include "capture/graph.h"

/* Sets the edges of the graph and of each step, adding some where it would be too wide. */
tenon_status edges_derive(struct graph *graph);

#endif
