/* A replayed graph gives what its steps give in order, which a model on the host works out. */
#include "case.h"

#include <stdio.h>
#include <string.h>

typedef enum step_kind {
    MIX,
    MIX_RESTRICT,
    MIX_EAGER,
    TOTAL,
    COPY,
    THROUGH_TEMPORARY,
    FILL,
    STEP_KINDS
} step_kind;

/* Its ranges lie in one buffer, and do not overlap each other. */
typedef struct step {
    step_kind kind;
    int64_t to, from, count;
    uint32_t value;
    char section[16];
} step;

typedef struct program {
    step *steps;
    int64_t step_count;
    tenon_buffer memory;
    uint32_t *model;
} program;

enum {
    ONE_STREAM,
    TWO_STREAMS
};

static void model_step(const step *it, uint32_t *memory)
{
    const uint32_t *x = memory + it->from;
    uint32_t *y = memory + it->to;
    if (it->kind == TOTAL)
        *y = 0;
    for (int64_t i = 0; i < it->count; ++i) {
        if (it->kind == TOTAL)
            *y += x[i];
        else if (it->kind == FILL)
            y[i] = it->value;
        else if (it->kind == COPY)
            y[i] = x[i];
        else
            y[i] = 3 * y[i] + x[it->count - 1 - i] + it->value + (it->kind == MIX_EAGER ? *x : 0);
    }
}

static void submit_step(check_run *run, const step *it, tenon_buffer memory)
{
    static const char *const mixes[] = {[MIX] = "graph_mix",
                                        [MIX_RESTRICT] = "graph_mix_restrict",
                                        [MIX_EAGER] = "graph_mix_eager",
                                        [THROUGH_TEMPORARY] = "graph_mix"};
    const int64_t n = it->count;
    const tenon_buffer y = check_slice(run, memory, it->to, it->kind == TOTAL ? 1 : n);
    const tenon_buffer x = check_slice(run, memory, it->from, n);
    tenon_buffer temporary = {0};
    CHECK_OK(run, tenon_graph_section(run->stream, it->section));
    if (it->kind == THROUGH_TEMPORARY) {
        CHECK_OK(run, tenon_alloc(run->stream, "temporary", TENON_U32, n, &temporary));
        CHECK_OK(run, tenon_copy(run->stream, temporary, x));
    }
    if (it->kind == TOTAL)
        CHECK_LAUNCH(run, check_kernel(run, "graph_total"), tenon_items(n), n, x, y);
    else if (it->kind == FILL)
        CHECK_OK(run, tenon_fill(run->stream, y, TENON_ARG(it->value)));
    else if (it->kind == COPY)
        CHECK_OK(run, tenon_copy(run->stream, y, x));
    else
        CHECK_LAUNCH(run, check_kernel(run, mixes[it->kind]), tenon_items(n), n, it->value,
                     temporary.allocation ? temporary : x, y);
    CHECK_OK(run, tenon_free(run->stream, temporary));
}

static program start_program(check_run *run, int64_t step_count, int64_t elements)
{
    program made = {.steps = check_host(run, (size_t)step_count * sizeof(step)),
                    .step_count = step_count,
                    .model = check_noise(run, (size_t)elements * sizeof(uint32_t))};
    made.memory = check_buffer(run, TENON_U32, elements, made.model);
    for (int64_t i = 0; i < step_count; ++i) {
        made.steps[i].value = (uint32_t)check_random(run);
        (void)snprintf(made.steps[i].section, sizeof made.steps[i].section, "%d", (int)i);
    }
    return made;
}

static tenon_graph *record(check_run *run, const program *it)
{
    tenon_graph *graph = NULL;
    CHECK_OK(run, tenon_graph_begin(run->stream));
    for (int64_t i = 0; i < it->step_count; ++i)
        submit_step(run, &it->steps[i], it->memory);
    CHECK_OK(run, tenon_graph_end(run->stream, &graph));
    check_holds(run, it->memory, it->model, "memory that a recording must leave alone");
    return graph;
}

static void change_a_value(check_run *run, program *it, tenon_graph *graph)
{
    step *changed = &it->steps[check_random(run) % (uint64_t)it->step_count];
    changed->value = (uint32_t)check_random(run);
    if (changed->kind != TOTAL && changed->kind != COPY)
        CHECK_OK(run,
                 tenon_graph_set(graph, changed->section, changed->kind == FILL ? "value" : "salt",
                                 TENON_ARG(changed->value)));
}

/* Nothing waits between the replays, and the graph is destroyed while the last may still run. */
static void replay_and_compare(check_run *run, program *it, int64_t replays)
{
    tenon_stream *streams[2] = {run->stream, run->stream};
    if (run->variant == TWO_STREAMS)
        CHECK_OK(run, tenon_stream_create(run->device, &streams[1]));
    tenon_graph *graph = record(run, it);
    step *history = check_host(run, (size_t)(replays * it->step_count) * sizeof(step));
    for (int64_t replay = 0; replay < replays; ++replay) {
        CHECK_OK(run, tenon_graph_replay(streams[replay % 2], graph));
        memcpy(history + replay * it->step_count, it->steps, (size_t)it->step_count * sizeof(step));
        change_a_value(run, it, graph);
    }
    check_note(run, "%s", tenon_graph_describe(graph)->is_native ? "native" : "step by step");
    CHECK_OK(run, tenon_graph_destroy(graph));
    for (int64_t i = 0; i < replays * it->step_count; ++i)
        model_step(&history[i], it->model);
    check_holds(run, it->memory, it->model, "the results of the replays");
    if (run->variant == TWO_STREAMS)
        CHECK_OK(run, tenon_stream_destroy(streams[1]));
}

static void random_programs(check_run *run)
{
    for (int64_t round = 0; round < check_size(run, 12, 2); ++round) {
        const uint64_t longest = (uint64_t)check_size(run, 32 << round, 64);
        const uint64_t elements = longest * (4 << round % 3);
        program it = start_program(run, check_size(run, 120, 24), (int64_t)elements);
        for (step *each = it.steps; each < it.steps + it.step_count; ++each) {
            each->kind = (step_kind)(check_random(run) % STEP_KINDS);
            each->count = 1 + (int64_t)(check_random(run) % longest);
            do {
                each->to = (int64_t)(check_random(run) % (elements - longest));
                each->from = (int64_t)(check_random(run) % (elements - longest));
            } while (each->to < each->from + each->count && each->from < each->to + each->count);
        }
        replay_and_compare(run, &it, 4);
    }
}

/* A backend may start a kernel of a chain before the one ahead of it has ended. */
static void chains(check_run *run)
{
    for (int64_t n = 1; n <= check_size(run, 1 << 15, 32); n *= 32) {
        program it = start_program(run, check_size(run, 100, 6), 2 * n);
        for (int64_t i = 0; i < it.step_count; ++i) {
            step *each = &it.steps[i];
            each->kind = (step_kind)(check_random(run) % (MIX_EAGER + 1));
            each->count = n;
            each->from = i % 2 * n;
            each->to = n - each->from;
        }
        replay_and_compare(run, &it, check_size(run, 20, 2));
    }
}

static void reductions_side_by_side(check_run *run)
{
    const int64_t n = check_size(run, 200000, 3000), sums = check_size(run, 40, 3);
    program it = start_program(run, sums, n + 2 * sums);
    for (int64_t i = 0; i < sums; ++i) {
        step *each = &it.steps[i];
        each->kind = TOTAL;
        each->count = n - i * (n / sums);
        each->from = sums + i;
        each->to = i;
    }
    replay_and_compare(run, &it, 3);
}

static const check_case cases[] = {
    {"random_programs", random_programs, ONE_STREAM, 0},
    {"random_programs_on_two_streams", random_programs, TWO_STREAMS, 0},
    {"chains", chains, ONE_STREAM, 0},
    {"reductions_side_by_side", reductions_side_by_side, ONE_STREAM, 0},
};

CHECK_TOPIC("graphs", cases)
