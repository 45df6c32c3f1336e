/* A strided copy on the device, through the backend's built-in kernels. */
#ifndef CORE_TRANSFER_TILES_H
#define CORE_TRANSFER_TILES_H

#include "memory/buffer.h"
#include "transfer/walk.h"

/* Enqueues a checked copy, whose offsets count from the start of each region. */
tenon_status tiles_copy(struct stream *stream, struct walk walk, const struct region *to,
                        const struct region *from);

#endif
