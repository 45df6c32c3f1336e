/* Each step joins a lane: a chain in which every step follows the one before. A step's ancestors
 * are then known exactly from the latest of them in each lane, as with a vector clock. */
#include "graph/edges.h"

#include "graph/hazards.h"

/* For each lane, one more than a step's index; 0 for none. */
struct clock {
    uint32_t reach[TENON_GRAPH_MAX_WIDTH];
};

/* A step's clock is stored for the lanes that existed then. */
struct position {
    uint32_t lane, lane_count, first_reach;
};

struct lanes {
    uint32_t count;
    struct clock ends;
    struct position *positions; /* by step */
    step_list reaches;
};

static int latest_first(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a < b) - (a > b);
}

/* Keeps the hazards that the later ones do not imply, and gives the step's clock. */
static struct clock reduce(const struct lanes *lanes, step_list *hazards)
{
    struct clock clock = {{0}};
    uint32_t kept = 0;
    if (hazards->count > 1)
        qsort(hazards->at, hazards->count, sizeof *hazards->at, latest_first);
    for (uint32_t i = 0; i < hazards->count; ++i) {
        const struct position *earlier = &lanes->positions[hazards->at[i]];
        if (clock.reach[earlier->lane] > hazards->at[i])
            continue;
        hazards->at[kept++] = hazards->at[i];
        const uint32_t *reach = lanes->reaches.at + earlier->first_reach;
        for (uint32_t lane = 0; lane < earlier->lane_count; ++lane)
            clock.reach[lane] = clock.reach[lane] > reach[lane] ? clock.reach[lane] : reach[lane];
    }
    hazards->count = kept;
    return clock;
}

/* Of the lanes whose ends the step follows, the one that ends last. Failing that a new one, and
 * failing that the one that has rested longest. */
static uint32_t choose_lane(const struct lanes *lanes, const struct clock *clock)
{
    const uint32_t *ends = lanes->ends.reach;
    uint32_t best = lanes->count;
    uint32_t oldest = 0;
    for (uint32_t lane = 0; lane < lanes->count; ++lane) {
        if (clock->reach[lane] == ends[lane] && (best == lanes->count || ends[lane] > ends[best]))
            best = lane;
        oldest = ends[lane] < ends[oldest] ? lane : oldest;
    }
    return best < TENON_GRAPH_MAX_WIDTH ? best : oldest;
}

static tenon_status connect(struct lanes *lanes, struct graph *graph, uint32_t index,
                            step_list *hazards)
{
    struct clock clock = reduce(lanes, hazards);
    const uint32_t lane = choose_lane(lanes, &clock);
    if (clock.reach[lane] != lanes->ends.reach[lane]) {
        TRY(ARRAY_PUSH(*hazards, lanes->ends.reach[lane] - 1));
        clock = reduce(lanes, hazards);
    }
    lanes->count += lane == lanes->count;
    clock.reach[lane] = lanes->ends.reach[lane] = index + 1;
    lanes->positions[index] = (struct position){lane, lanes->count, lanes->reaches.count};
    for (uint32_t i = 0; i < lanes->count; ++i)
        TRY(ARRAY_PUSH(lanes->reaches, clock.reach[i]));

    graph->steps.at[index]->first_edge = graph->edges.count;
    graph->steps.at[index]->edge_count = hazards->count;
    for (uint32_t i = 0; i < hazards->count; ++i)
        TRY(ARRAY_PUSH(graph->edges, hazards->at[i]));
    return TENON_OK;
}

tenon_status edges_derive(struct graph *graph)
{
    struct lanes lanes = {.positions = calloc(graph->steps.count + 1, sizeof *lanes.positions)};
    struct hazards *hazards = NULL;
    step_list found = {0};
    tenon_status status = lanes.positions ? hazards_create(graph, &hazards) : FAIL_NO_MEMORY();
    for (uint32_t i = 0; i < graph->steps.count && status == TENON_OK; ++i) {
        status = hazards_find(hazards, graph->steps.at[i], i, &found);
        if (status == TENON_OK)
            status = connect(&lanes, graph, i, &found);
    }
    free(found.at);
    hazards_destroy(hazards);
    free(lanes.reaches.at);
    free(lanes.positions);
    return status;
}
