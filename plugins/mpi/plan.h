/* A halo plan, whether it was made from a grid or from index lists.
 *
 * A plan has two sides: the cells that a forward exchange sends, and those that it receives. The
 * values of both pass through one buffer on the device, the pack buffer:
 *
 *     | sent, staged | sent, direct | own | received, direct | received, staged |
 *     |<------------- side SENT --------->|
 *                                   |<------------- side RECEIVED ------------->|
 *
 * Staged messages pass through pinned host memory, direct ones go to MPI as device addresses, and
 * "own" is what the rank sends to itself. With this layout one launch packs a side, one unpacks the
 * other, one transfer stages each, and the own part never moves. A reverse exchange swaps the
 * sides.
 *
 * The buffer is counted in entries. An entry holds one cell of every field. */
#ifndef MPI_PLAN_H
#define MPI_PLAN_H

#include "comm_context.h"

enum {
    SENT,
    RECEIVED,
    SIDES
};

/* What passes between this rank and one other, or itself. */
typedef struct route {
    int rank;
    int64_t cells[SIDES];
    uint64_t digest[SIDES]; /* a hash of which cells of the grid travel; 0 for index lists */
    int64_t first[SIDES];   /* its first entry in the pack buffer */
} route;

/* Consecutive entries of the pack buffer. */
typedef struct span {
    int64_t first, count;
} span;

typedef struct side {
    span all, staged;
    tenon_buffer staged_bytes; /* the staged span, as a slice of the pack buffer */
    char *pinned;              /* that slice's copy on the host */
    tenon_buffer table;        /* a grid's tiles, or for lists the cell of each entry */
    tenon_buffer chains;       /* null unless a list repeats a cell; see HALO_CHAIN_END */
} side;

/* One MPI message. A route's data takes several if it is too long for MPI's int count. */
typedef struct message {
    MPI_Request request; /* persistent */
    int rank, bytes;
    bool is_active;
} message;

/* The messages of one direction: the receives, then the sends. */
typedef struct request_set {
    message *messages;
    int receives, count;
} request_set;

typedef enum plan_state {
    PLAN_IDLE,
    PLAN_BEGUN,
    PLAN_ABANDONED /* its begin failed, and the neighbours' messages may still be on their way */
} plan_state;

typedef struct plan {
    tenon_halo_info info;
    comm_context *comm;
    struct plan *older, *newer; /* in the context's list */
    void *handle;

    bool is_grid;
    tenon_halo_data data;
    tenon_type word_type;
    int64_t cell_words, entry_bytes;
    tenon_kernel *pack, *insert, *add; /* `add` is null until it is first needed */

    route *routes; /* sorted by rank */
    size_t route_count;
    side sides[SIDES];
    tenon_buffer pack_buffer; /* its elements are words */
    char *pack_buffer_address;
    pinned_block pinned;
    int tag;                     /* negative until it has one */
    request_set requests[SIDES]; /* indexed by the side that is sent */

    plan_state state;
    bool has_mpi_failure; /* MPI failed, so its messages may no longer match the neighbours' */
    uint32_t mode;
    tenon_stream *stream;
    tenon_buffer *fields; /* those of the current exchange, viewed as words */
    /* `unpacked` is recorded after the latest use of the pack buffer, so that an exchange on
     * another stream can wait for that. A plan without neighbours records it only when its stream
     * changes. It is null on a CPU, whose work is done at once. `uploaded` is null unless uploads
     * use the context's upload stream. */
    tenon_event *unpacked, *uploaded;
    bool has_unpacked; /* `unpacked` has been recorded */
} plan;

/* Allocates a device buffer with a copy of `host`, and adds its size to the plan's device_bytes. */
tenon_status plan_upload(plan *self, tenon_type type, int64_t count, const void *host,
                         tenon_buffer *buffer);

static inline tenon_stream *plan_own_stream(const plan *self)
{
    return tenon_device_stream(self->comm->info.device);
}

/* The side that an exchange in this mode packs and sends. */
static inline int plan_source(uint32_t mode)
{
    return mode & TENON_HALO_REVERSE ? RECEIVED : SENT;
}

#endif
