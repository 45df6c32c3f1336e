/* A graph: the steps that were captured (CUDA's nodes), the buffers and kernels that they use, and
 * the order among them. This folder fills one in, and graph/ finishes, replays and destroys it. */
#ifndef CORE_CAPTURE_GRAPH_H
#define CORE_CAPTURE_GRAPH_H

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"
#include "capture/command.h"
#include "module/bind.h"
#include "stream/stream.h"

/* A graph's reductions use this many sets of scratch memory in rotation, so up to this many can run
 * at once. */
enum {
    GRAPH_SCRATCH_SETS = 16
};

enum {
    GRAPH_MAX_COUNTERS = 256 /* in a struct tally */
};

#define NO_STEP UINT32_MAX

typedef ARRAY(uint32_t) step_list;

/* A buffer or a kernel that some step uses. Each replay checks that it still exists. */
struct resource {
    uint64_t handle;
    char *name;         /* a copy, for the message that says it is gone */
    const char *module; /* a kernel's module; it is stored after `name`, in the same allocation */
    bool held;          /* a buffer that the graph keeps alive, and frees when it is destroyed */
};

/* A range of memory that a step reads or writes. The edges are derived from these. */
struct step_access {
    struct footprint footprint;
    uint32_t resource; /* an index into the graph's resources; MAP_ABSENT for scratch memory */
    bool writes;
};

/* One block from malloc holds the step and all that it points to. */
struct step {
    struct command command;          /* a relaunch or a copy */
    uint32_t first_edge, edge_count; /* its part of the graph's `edges` */
    const char *section;             /* the name of the one that it is in, or null */

    /* These are for a launch only. */
    uint32_t kernel_resource, scratch_set;
    tenon_launch_info info;
    uint8_t *block;
    tenon_memory *places;
    struct fill_part fill;
    const struct kernel *variant; /* if one was recorded; tenon_graph_set may put it aside */
    uint64_t variant_groups;      /* its grid at that time */
    bool changed;                 /* its arguments are newer than those in the driver's graph */

    uint32_t access_count;
    struct step_access accesses[];
};

/* The steps from `first` up to `end`, as named by tenon_graph_section. */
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
    step_list asserting_steps;      /* those that may raise a device assert, or leave messages */
    uint8_t reports;                /* the union of theirs */
    tenon_graph_info info;

    /* Used only during the recording. */
    struct stream *recorder;
    struct map resource_of_handle;
    uint32_t reductions;          /* how many steps reduce */
    tenon_failure invalidated_by; /* the first call that failed */

    /* Set when the recording ends. */
    uint64_t handle;
    step_list edges; /* for each step in turn, the steps that it waits for, latest first */
    const tenon_graph_extension *extension;
    tenon_backend_graph
        *native;          /* the driver's graph; null if the core replays the steps one by one */
    pthread_mutex_t lock; /* guards what follows, and the steps' arguments */
    step_list changed;    /* the steps to update in `native`; it has room for all of them */
    /* How many steps have had to put their variant aside. While any has, `native` is not used. */
    uint32_t plain_steps;
    struct tally tally;     /* of `native` */
    uint64_t assert_stream; /* the handle of the stream that device asserts go to, or 0 */
    uint64_t latest_stream; /* the handle of the stream that last used the graph, or 0 */
};

/* Gives the index of a buffer or kernel among the resources of a graph that is being recorded,
 * adding it if it is new. `module` is "" for a buffer. */
tenon_status graph_add_resource(struct graph *graph, uint64_t handle, const char *name,
                                const char *module, uint32_t *resource);

/* Fails, with its name, if a resource of this kind was freed or unloaded. */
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
