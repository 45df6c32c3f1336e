/* Tenon's side of the rows that replay a chain of axpy launches. */
#ifndef BENCH_GRAPH_H
#define BENCH_GRAPH_H

#include "axpy.h"

enum {
    CHAIN_STEPS = 100,
    CHAIN_ITEMS = 1024
};

/* A baseline's context begins with one. */
typedef struct chain_work {
    axpy_work axpy;
    tenon_graph *graph;
} chain_work;

chain_work chain_begin(const bench *on, int64_t steps);

/* A row without its baseline. Times are for one step. */
bench_row chain_row(chain_work *work, const char *name);

/* Verifies Tenon's side, and frees all. */
void chain_end(chain_work *work);

/* Measures "graph.chain" and "graph.launches" beside the driver's own calls. */
void chain_beside_cuda(const bench *on);

#endif
