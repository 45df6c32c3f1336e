#include "stream/fault.h"

#include "base/text.h"
#include "stream/stream.h"

#include <inttypes.h>
#include <stdlib.h>

/* The fault's message when there is no memory for a better one. */
static const char unexplained[] = "work failed on the device";

/* Lists the stream's launches that no wait has covered, and gives their number. */
static uint64_t add_in_flight(text *to, const struct stream *stream, const char *where)
{
    struct physical *physical = stream->physical;
    const struct fault *fault = &stream->fault;
    const uint64_t finished = fault->finished;
    const uint64_t launched = fault->launched;
    uint64_t count = launched - finished;
    const uint64_t first = count > FAULT_KERNELS_KEPT ? launched - FAULT_KERNELS_KEPT : finished;
    if (count > 0)
        text_add(to, "\nin flight on %s, oldest first:", where);
    if (first > finished)
        text_add(to, "\n  %" PRIu64 " earlier launches", first - finished);
    for (uint64_t i = first; i < launched; ++i) {
        const uint64_t handle = fault->kernels[i % FAULT_KERNELS_KEPT];
        count += physical->describers[handle_kind_of(handle)](to, physical, handle) - 1;
    }
    return count;
}

/* A fault on one stream can bring down the whole device, so every stream's kernels are suspects. */
static char *explain(struct stream *stream)
{
    struct physical *physical = stream->physical;
    text message = {0};
    text_add(&message, "work failed on %s: %s", physical_id(physical), tenon_last_error());
    if (physical->checker) /* it has named the culprit itself */
        return text_take(&message);
    pthread_rwlock_rdlock(&physical->streams_lock);
    uint64_t suspects = add_in_flight(&message, stream, "this stream");
    LIST_EACH(stream, other, &physical->streams) {
        if (other != stream)
            suspects += add_in_flight(&message, other, "another stream");
    }
    pthread_rwlock_unlock(&physical->streams_lock);
    if (suspects > 1 && !stream->sync_each_launch)
        text_add(&message, "\nset TENON_SYNC=1 to wait after each launch and name the one");
    return text_take(&message);
}

tenon_status fault_report(struct stream *stream, tenon_status status)
{
    if (status == TENON_ERROR_DEVICE_FAULT && !fault_is_set(&stream->fault)) {
        char *explanation = explain(stream);
        const char *none = NULL;
        if (!atomic_compare_exchange_strong(&stream->fault.message, &none,
                                            explanation ? explanation : unexplained))
            free(explanation);
    }
    const char *message = stream->fault.message;
    return message ? TENON_FAIL(TENON_ERROR_DEVICE_FAULT, "%s", message) : status;
}

void fault_destroy(struct fault *fault)
{
    const char *message = fault->message;
    if (message != unexplained)
        free((void *)message);
}
