/* A graph: the steps that were recorded, what they need to stay alive, and the order among them.
 *
 * Locks are taken in this order: a stream's recording or a graph's, then those of physical.h. */
#ifndef CORE_CAPTURE_GRAPH_H
#define CORE_CAPTURE_GRAPH_H

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"
#include "capture/command.h"
#include "module/bind.h"
#include "stream/stream.h"

/* Reductions take turns with this many sets of scratch memory, so as many can overlap. */
enum {
    GRAPH_SCRATCH_SETS = 16
};

#define NO_STEP UINT32_MAX

typedef ARRAY(uint32_t) step_list;

/* A buffer or a kernel that some step uses. */
struct resource {
    uint64_t handle;
    char *name;         /* copied, since it is wanted once the thing is gone */
    const char *module; /* a kernel's, stored after the name */
    bool held;          /* a buffer that the graph has to free */
};

struct step_access {
    struct footprint footprint;
    uint32_t resource; /* MAP_ABSENT for a set of scratch memory */
    bool writes;
};

/* One block from malloc holds the step and all that it points to. */
struct step {
    struct command command; /* a relaunch or a copy */
    uint32_t first_edge, edge_count;

    /* Of a launch. */
    uint32_t kernel_resource, scratch_set;
    tenon_launch_info info;
    uint8_t *block;
    tenon_memory *places;
    struct fill_part fill;
    bool changed; /* since the native graph was told */

    uint32_t access_count;
    struct step_access accesses[];
};

struct section {
    char *name;
    uint32_t first, end;
};

struct graph {
    struct owned owned;
    struct device *device;
    ARRAY(struct step *) steps;
    ARRAY(struct resource) resources;
    ARRAY(struct section) sections; /* once recorded, sorted by name */
    step_list asserting_steps;      /* the steps that may raise a fault */
    tenon_graph_info info;

    /* While it is recorded. */
    struct stream *recorder;
    struct map resource_of_handle;
    uint32_t reductions;
    tenon_failure invalidated_by;

    /* Afterwards. */
    uint64_t handle;
    step_list edges; /* for each step in turn, the steps that it waits for, latest first */
    const tenon_graph_extension *extension;
    tenon_backend_graph *native; /* null if the core replays it */
    pthread_mutex_t lock;        /* guards what follows, and the steps' arguments */
    step_list changed;           /* has room for every step, if there is a native graph */
    uint64_t assert_stream;      /* the handle of the one that the raisers report to, or 0 */
    uint64_t latest_stream;      /* the handle of the last that worked on it, or 0 */
};

/* Finds a buffer or kernel among the needs of a graph that is being recorded, or adds it. */
tenon_status graph_add_resource(struct graph *graph, uint64_t handle, const char *name,
                                const char *module, uint32_t *resource);

/* Refuses the graph if a need of this kind is gone. */
tenon_status graph_check_resources(const struct graph *graph, handle_kind kind, const char *caller);

/* The handle_describer of graphs. It adds a line for each of the graph's kernels. */
uint64_t graph_describe(text *to, struct physical *physical, uint64_t handle);

/* Notes that a step's arguments changed. The caller holds the graph's lock. */
static inline void graph_note_change(struct graph *graph, uint32_t index)
{
    if (graph->native && !graph->steps.at[index]->changed)
        graph->changed.at[graph->changed.count++] = index;
    graph->steps.at[index]->changed = true;
}

static inline bool step_is_copy(const struct step *step)
{
    return step->command.kind == COMMAND_COPY;
}

#endif
