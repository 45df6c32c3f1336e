/* One graph's whole life, which stops at the first failure. Its replays leave 22 in `y`. */
#ifndef TESTS_GRAPH_WORKOUT_H
#define TESTS_GRAPH_WORKOUT_H

#include "fixture.h"

#define STEP(call) (void)(status || (status = (call)))

struct workout {
    tenon_kernel *add, *total;
    tenon_stream *other;
    tenon_buffer y;
};

static inline struct workout workout_prepare(void)
{
    struct workout made = {
        .add = step("add"), .total = step("total"), .y = zeros("y", TENON_I32, 1)};
    assert_ok(tenon_stream_create(device, &made.other));
    return made;
}

/* Goes on recording after a failure, as a careless application would. */
static inline tenon_status workout_record(const struct workout *it, tenon_graph **graph)
{
    tenon_buffer temporary = {0};
    const tenon_status status = tenon_graph_begin(stream);
    if (status != TENON_OK)
        return status;
    (void)tenon_alloc(stream, "temporary", TENON_I32, 1, &temporary);
    (void)tenon_copy(stream, temporary, it->y);
    (void)tenon_graph_section(stream, "adding");
    for (int i = 0; i < 11; ++i)
        (void)TENON_LAUNCH(stream, it->add, tenon_items(1), 1, 0, temporary, temporary);
    (void)TENON_LAUNCH(stream, it->total, tenon_items(1), 1, temporary, it->y);
    assert_ok(tenon_free(stream, temporary));
    return tenon_graph_end(stream, graph);
}

static inline tenon_status workout_run(const struct workout *it, tenon_graph **graph)
{
    tenon_status status = workout_record(it, graph);
    STEP(tenon_graph_replay(stream, *graph));
    STEP(tenon_graph_set(*graph, "adding", "amount", TENON_ARG(2)));
    STEP(tenon_graph_replay(it->other, *graph));
    return status;
}

#endif
