/* The one way by which work reaches a stream. A command has been checked, and is not empty. */
#ifndef CORE_DEVICE_COMMAND_H
#define CORE_DEVICE_COMMAND_H

#include "memory/buffer.h"

#include <tenon/backend/graph.h>

typedef enum command_kind {
    COMMAND_LAUNCH,
    COMMAND_UPLOAD,
    COMMAND_DOWNLOAD,
    COMMAND_COPY,
    /* A graph's launch, and a whole native graph. The replay has noted what they use. */
    COMMAND_RELAUNCH,
    COMMAND_REPLAY
} command_kind;

struct command {
    command_kind kind;
    union {
        const struct bound_launch *launch;
        struct {
            struct region to, from; /* the one on the host is unused */
            void *host;             /* stays valid until the bytes have moved */
        } move;
        struct {
            const struct kernel *kernel;
            const tenon_launch_info *info;
        } relaunch;
        struct {
            const tenon_graph_extension *extension;
            tenon_backend_graph *native;
            uint64_t handle;
            uint32_t steps;
        } replay;
    };
};

/* Enqueues the command, after any earlier life of the memory that it touches. Does not wait. A
 * stream that records keeps it instead, or refuses it unless graph/record.h names its kind. */
tenon_status command_submit(struct stream *stream, const struct command *command);

#endif
