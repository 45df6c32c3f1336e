/* The order of work on streams, between streams, and from several threads. */
#include "case.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum {
    COUNT = 64
};

/* A buffer, and what it will hold once the work submitted so far is done. */
typedef struct tracked {
    tenon_buffer buffer;
    uint32_t expected[COUNT];
} tracked;

static tracked *track(check_run *run)
{
    tracked *state = check_noise(run, sizeof *state);
    state->buffer = check_buffer(run, TENON_U32, COUNT, state->expected);
    CHECK_OK(run, tenon_sync(run->stream));
    return state;
}

static void predict(tracked *state, int32_t rounds, uint32_t salt)
{
    for (int32_t round = 0; round < rounds; ++round)
        for (int i = 0; i < COUNT; ++i)
            state->expected[i] =
                (state->expected[i] ^ state->expected[i] >> 15) * 2654435761U + salt;
}

static tenon_status advance(tenon_stream *stream, tenon_kernel *kernel, tracked *state,
                            int32_t rounds, uint32_t salt)
{
    predict(state, rounds, salt);
    return TENON_LAUNCH(stream, kernel, tenon_items(COUNT), COUNT, rounds, salt, state->buffer,
                        state->buffer);
}

static void step(check_run *run, tenon_stream *stream, tracked *state, uint32_t salt)
{
    CHECK_OK(run, advance(stream, check_kernel(run, "advance"), state, 1, salt));
}

/* Work that is still running when the next calls are made. */
static void slow_step(check_run *run, tenon_stream *stream, tracked *state)
{
    CHECK_OK(run, advance(stream, check_kernel(run, "advance"), state,
                          (int32_t)check_size(run, 60000, 50), 1));
}

static tenon_stream *new_stream(check_run *run)
{
    tenon_stream *stream;
    CHECK_OK(run, tenon_stream_create(run->device, &stream));
    return stream;
}

static tenon_event *record_new(check_run *run, tenon_stream *stream)
{
    tenon_event *event;
    CHECK_OK(run, tenon_event_create(run->device, &event));
    CHECK_OK(run, tenon_event_record(stream, event));
    return event;
}

static void work_is_in_order(check_run *run)
{
    tracked *state = track(run), *copy = track(run);
    slow_step(run, run->stream, state);
    for (uint32_t salt = 0; salt < check_size(run, 500, 10); ++salt)
        step(run, run->stream, state, salt);
    CHECK_OK(run, tenon_copy(run->stream, copy->buffer, state->buffer));
    memcpy(copy->expected, state->expected, sizeof copy->expected);
    state->expected[0] = 7;
    CHECK_OK(run, tenon_upload(run->stream, check_slice(run, state->buffer, 0, 1), state->expected,
                               sizeof(uint32_t)));
    step(run, run->stream, state, 1);
    check_holds(run, copy->buffer, copy->expected, "a copy after launches");
    check_holds(run, state->buffer, state->expected, "a launch after an upload");
}

enum {
    BY_SYNC,
    BY_DESTROYING,
    BY_EVENT_SYNC,
    BY_WAIT,
    BY_WAIT_THEN_RECORD,
    BY_WAIT_THEN_DESTROY
};

/* A second stream goes on from where a slow one ends. */
static void hand_over(check_run *run)
{
    tracked *state = track(run);
    tenon_stream *producer = new_stream(run), *idle = new_stream(run);
    tenon_event *event = record_new(run, producer);
    slow_step(run, producer, state);
    if (run->variant >= BY_EVENT_SYNC)
        CHECK_OK(run, tenon_event_record(producer, event));

    if (run->variant == BY_SYNC)
        CHECK_OK(run, tenon_sync(producer));
    else if (run->variant == BY_DESTROYING)
        CHECK_OK(run, tenon_stream_destroy(producer));
    else if (run->variant == BY_EVENT_SYNC)
        CHECK_OK(run, tenon_event_sync(event));
    else
        CHECK_OK(run, tenon_stream_wait(run->stream, event));
    if (run->variant == BY_WAIT_THEN_RECORD)
        CHECK_OK(run, tenon_event_record(idle, event));
    if (run->variant == BY_WAIT_THEN_DESTROY)
        CHECK_OK(run, tenon_event_destroy(event));

    step(run, run->stream, state, 2);
    check_holds(run, state->buffer, state->expected, "work after another stream's");
    if (run->variant != BY_WAIT_THEN_DESTROY)
        CHECK_OK(run, tenon_event_destroy(event));
    if (run->variant != BY_DESTROYING)
        CHECK_OK(run, tenon_stream_destroy(producer));
    CHECK_OK(run, tenon_stream_destroy(idle));
}

/* The bounds hold however busy the machine is. They allow for clocks that differ a little. */
static void elapsed_time(check_run *run)
{
    tracked *state = track(run);
    const double before = check_seconds();
    tenon_event *start = record_new(run, run->stream);
    slow_step(run, run->stream, state);
    tenon_event *end = record_new(run, run->stream);
    double seconds;
    CHECK_OK(run, tenon_event_elapsed(start, end, &seconds));
    const double most = 1.1 * (check_seconds() - before) + 1e-4;
    const double least = run->effort == CHECK_QUICK ? 0 : 1e-5;
    CHECK_THAT(run, seconds >= least && seconds <= most, "events %g s apart, expected %g s to %g s",
               seconds, least, most);
    CHECK_OK(run, tenon_event_destroy(start));
    CHECK_OK(run, tenon_event_destroy(end));
}

typedef struct worker {
    tenon_stream *stream;
    tenon_kernel *advance, *total;
    tracked *state;
    uint32_t first_salt, steps;
    char fault[512];
} worker;

static void *work(void *argument)
{
    worker *self = argument;
    for (uint32_t i = 0; i < self->steps && !self->fault[0]; ++i) {
        uint32_t total = 0;
        tenon_status status =
            advance(self->stream, self->advance, self->state, 1, self->first_salt + i);
        const bool adds_up = i % 8 == 0;
        if (status == TENON_OK && adds_up)
            status = TENON_LAUNCH(self->stream, self->total, tenon_groups(3, 37), COUNT,
                                  self->state->buffer, &total);
        for (int e = 0; adds_up && e < COUNT; ++e)
            total -= self->state->expected[e];
        if (status != TENON_OK || total != 0)
            (void)snprintf(self->fault, sizeof self->fault, "%s",
                           status == TENON_OK ? "a sum is wrong" : tenon_last_error());
    }
    return NULL;
}

enum {
    OWN_STREAMS,
    ONE_STREAM
};

/* The same kernels at once, with different arguments. */
static void threads(check_run *run)
{
    enum {
        THREADS = 4
    };
    worker workers[THREADS];
    for (uint32_t t = 0; t < THREADS; ++t)
        workers[t] = (worker){
            .stream = run->variant == OWN_STREAMS ? new_stream(run) : run->stream,
            .advance = check_kernel(run, "advance"),
            .total = check_typed_kernel(run, "total", TENON_U32),
            .state = track(run),
            .first_salt = t << 16,
            .steps = (uint32_t)check_size(run, 200, 4),
        };
    pthread_t ids[THREADS];
    int started = 0;
    while (started < THREADS && pthread_create(&ids[started], NULL, work, &workers[started]) == 0)
        ++started;
    for (int t = 0; t < started; ++t)
        pthread_join(ids[t], NULL);
    CHECK_THAT(run, started == THREADS, "the host could not start %d threads", THREADS);

    for (int t = 0; t < THREADS; ++t) {
        CHECK_THAT(run, !workers[t].fault[0], "on a thread: %s", workers[t].fault);
        if (run->variant == OWN_STREAMS)
            CHECK_OK(run, tenon_stream_destroy(workers[t].stream));
        check_holds(run, workers[t].state->buffer, workers[t].state->expected, "a thread's work");
    }
}

static const check_case cases[] = {
    {"work_is_in_order", work_is_in_order, 0, 0},
    {"sync_waits", hand_over, BY_SYNC, 0},
    {"destroy_waits", hand_over, BY_DESTROYING, 0},
    {"event_sync_waits", hand_over, BY_EVENT_SYNC, 0},
    {"event_orders_streams", hand_over, BY_WAIT, 0},
    {"awaited_event_recorded_again", hand_over, BY_WAIT_THEN_RECORD, 0},
    {"awaited_event_destroyed", hand_over, BY_WAIT_THEN_DESTROY, 0},
    {"elapsed_time", elapsed_time, 0, 0},
    {"threads_with_own_streams", threads, OWN_STREAMS, 0},
    {"threads_on_one_stream", threads, ONE_STREAM, 0},
};

CHECK_TOPIC("streams", cases)
