/* The steps are divided among chains, in each of which every step depends on the one before. If a
 * step depends on some member of a chain, it depends on all the earlier members too. So its
 * ancestors are known exactly from the latest one in each chain: a vector clock. */
#include "graph/edges.h"

#include "graph/hazards.h"

/* A vector clock. For each chain: the index of the latest ancestor in it plus one, or 0 if there is
 * none. */
struct clock {
    uint32_t reach[TENON_GRAPH_MAX_WIDTH];
};

/* A step's chain, and where its clock lies in `reaches`. The clock has an entry only for each chain
 * that existed then. */
struct position {
    uint32_t chain, chain_count, first_reach;
};

struct chains {
    uint32_t count;
    struct clock ends;          /* the last step of each chain */
    struct position *positions; /* by step */
    step_list reaches;
};

static int latest_first(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a < b) - (a > b);
}

/* Drops each dependency that is an ancestor of another, and gives the step's clock. */
static struct clock reduce(const struct chains *chains, step_list *hazards)
{
    struct clock clock = {{0}};
    uint32_t kept = 0;
    if (hazards->count > 1)
        qsort(hazards->at, hazards->count, sizeof *hazards->at, latest_first);
    for (uint32_t i = 0; i < hazards->count; ++i) {
        const struct position *earlier = &chains->positions[hazards->at[i]];
        if (clock.reach[earlier->chain] > hazards->at[i])
            continue;
        hazards->at[kept++] = hazards->at[i];
        const uint32_t *reach = chains->reaches.at + earlier->first_reach;
        for (uint32_t chain = 0; chain < earlier->chain_count; ++chain)
            clock.reach[chain] =
                clock.reach[chain] > reach[chain] ? clock.reach[chain] : reach[chain];
    }
    hazards->count = kept;
    return clock;
}

/* Chooses the chain that a step extends. Best is one whose last step it already depends on, and of
 * those the most recent. Next best is a new chain. If there are already too many, it is the chain
 * that was extended least recently, which costs an extra edge. */
static uint32_t choose_chain(const struct chains *chains, const struct clock *clock)
{
    const uint32_t *ends = chains->ends.reach;
    uint32_t best = chains->count;
    uint32_t oldest = 0;
    for (uint32_t chain = 0; chain < chains->count; ++chain) {
        if (clock->reach[chain] == ends[chain] &&
            (best == chains->count || ends[chain] > ends[best]))
            best = chain;
        oldest = ends[chain] < ends[oldest] ? chain : oldest;
    }
    return best < TENON_GRAPH_MAX_WIDTH ? best : oldest;
}

static tenon_status connect(struct chains *chains, struct graph *graph, uint32_t index,
                            step_list *hazards)
{
    struct clock clock = reduce(chains, hazards);
    const uint32_t chain = choose_chain(chains, &clock);
    if (clock.reach[chain] != chains->ends.reach[chain]) {
        TRY(ARRAY_PUSH(*hazards, chains->ends.reach[chain] - 1));
        clock = reduce(chains, hazards);
    }
    chains->count += chain == chains->count;
    clock.reach[chain] = chains->ends.reach[chain] = index + 1;
    chains->positions[index] = (struct position){chain, chains->count, chains->reaches.count};
    for (uint32_t i = 0; i < chains->count; ++i)
        TRY(ARRAY_PUSH(chains->reaches, clock.reach[i]));

    graph->steps.at[index]->first_edge = graph->edges.count;
    graph->steps.at[index]->edge_count = hazards->count;
    for (uint32_t i = 0; i < hazards->count; ++i)
        TRY(ARRAY_PUSH(graph->edges, hazards->at[i]));
    return TENON_OK;
}

tenon_status edges_derive(struct graph *graph)
{
    struct chains chains = {.positions = calloc(graph->steps.count + 1, sizeof *chains.positions)};
    struct hazards *hazards = NULL;
    step_list found = {0};
    tenon_status status = chains.positions ? hazards_create(graph, &hazards) : FAIL_NO_MEMORY();
    for (uint32_t i = 0; i < graph->steps.count && status == TENON_OK; ++i) {
        status = hazards_find(hazards, graph->steps.at[i], i, &found);
        if (status == TENON_OK)
            status = connect(&chains, graph, i, &found);
    }
    free(found.at);
    hazards_destroy(hazards);
    free(chains.reaches.at);
    free(chains.positions);
    return status;
}
