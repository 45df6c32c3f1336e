/* The one way by which work reaches a stream. A command has been checked, and is not empty. */
#ifndef CORE_DEVICE_COMMAND_H
#define CORE_DEVICE_COMMAND_H

#include "memory/buffer.h"

typedef enum command_kind {
    COMMAND_LAUNCH,
    COMMAND_UPLOAD,
    COMMAND_DOWNLOAD,
    COMMAND_COPY
} command_kind;

struct command {
    command_kind kind;
    union {
        const struct bound_launch *launch;
        struct {
            struct region to, from; /* the one on the host is unused */
            void *host;             /* stays valid until the bytes have moved */
        } move;
    };
};

/* Enqueues the command, after any earlier life of the memory that it touches. Does not wait. */
tenon_status command_submit(struct stream *stream, const struct command *command);

#endif
