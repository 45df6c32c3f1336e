/* A command: one piece of work for a stream, whose arguments have been checked. It is never empty.
 * submit/submit.h enqueues commands, and a graph's steps keep copies of them. */
#ifndef CORE_CAPTURE_COMMAND_H
#define CORE_CAPTURE_COMMAND_H

#include "base/array.h"
#include "memory/buffer.h"
#include "stream/receipts.h"

#include <tenon/backend/graph.h>

typedef enum command_kind {
    COMMAND_LAUNCH,
    COMMAND_UPLOAD,
    COMMAND_DOWNLOAD,
    COMMAND_COPY,

    /* One launch of a graph that is replayed step by step, and a whole graph of the driver's. The
     * replay has already called stream_use for all of the graph's buffers. */
    COMMAND_RELAUNCH,
    COMMAND_REPLAY,

    /* The rest are control commands. They use no buffer, and are neither captured nor traced. */
    COMMAND_WRITE_RESULTS, /* from the host to the stream's own scratch memory or mailboxes */
    COMMAND_READ_RESULTS,  /* from its mailboxes to the host */
    COMMAND_READ_ASSERT,   /* from its device assert mailbox to `results.assert_copy` */
    COMMAND_READ_RECEIPTS, /* see stream/receipts.h */
    COMMAND_READ_MESSAGES, /* only their counts: see stream/messages.h */
    COMMAND_RECORD_EVENT,
    COMMAND_WAIT_EVENT
} command_kind;

/* The counters in which the kernels of a driver's graph count the results that they set. */
struct tally {
    ARRAY(struct receipt) counters; /* each with the `least` of one replay */
    uint64_t replays;
    /* The handle of the stream that last replayed the graph, and where its receipts begin there. */
    uint64_t stream, first_receipt;
};

struct command {
    command_kind kind;
    union {
        const struct bound_launch *launch;
        struct {
            struct region to, from; /* an upload has no `from`, and a download no `to` */
            void *host;             /* stays valid until the bytes have moved */
        } move;
        struct {
            const struct kernel *kernel;
            const tenon_launch_info *info;
            uint8_t reports;
            uint8_t buffer_results;
            /* The launch's buffers, which are kept only for a backend that checks its work. */
            uint32_t access_count;
            const struct access *accesses;
        } relaunch;
        struct {
            const tenon_graph_extension *extension;
            tenon_backend_graph *native;
            uint64_t handle;
            uint32_t steps;
            uint8_t reports;
            struct tally *tally;
        } replay;
        struct {
            tenon_memory device;
            void *host; /* stays valid until the bytes have moved */
            uint64_t bytes;
        } results;
        tenon_backend_event *event;
    };
};

static inline bool command_is_control(const struct command *command)
{
    return command->kind >= COMMAND_WRITE_RESULTS;
}

#endif
