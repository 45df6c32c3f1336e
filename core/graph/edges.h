/* A graph's edges: its hazards, less those that other edges imply. */
#ifndef CORE_GRAPH_EDGES_H
#define CORE_GRAPH_EDGES_H

#include "graph/graph.h"

/* The most steps that are left free to overlap. No device runs more at once, and the time that a
 * driver takes to build a graph grows with the square of its width. */
enum {
    GRAPH_MAX_WIDTH = 128
};

/* Sets the edges of the graph and of each step. */
tenon_status edges_derive(struct graph *graph);

#endif
