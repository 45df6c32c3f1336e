/* A halo plan, whichever way it was described.
 *
 * A plan has two sides: the cells that a forward exchange sends, and those that it receives. Their
 * values meet in one device buffer, the wire:
 *
 *     | sent, staged | sent, direct | own | received, direct | received, staged |
 *     |<------------- side SENT --------->|
 *                                   |<------------- side RECEIVED ------------->|
 *
 * So one launch packs a side and one unpacks the other, one transfer stages each, and what a rank
 * sends to itself never moves. A reverse exchange swaps the sides. */
#ifndef MPI_PLAN_H
#define MPI_PLAN_H

#include "team.h"

enum {
    SENT,
    RECEIVED,
    SIDES
};

/* What passes between this rank and one other, or itself. */
typedef struct route {
    int rank;
    int64_t cells[SIDES];
    uint64_t digest[SIDES]; /* of the grid's cells that travel; 0 for index lists */
    int64_t first[SIDES];   /* in the wire, counted in entries */
} route;

/* A run of the wire's entries. An entry is one cell of every field. */
typedef struct span {
    int64_t first, count;
} span;

typedef struct side {
    span all, staged;
    tenon_buffer staged_bytes; /* of the wire */
    char *pinned;              /* where those are staged */
    tenon_buffer table;        /* the tiles, or the cell of each entry */
    tenon_buffer chains;       /* null unless a cell has several entries */
} side;

/* A message, or a part of a long one. */
typedef struct piece {
    MPI_Request request; /* persistent */
    int rank, bytes;
    bool is_active;
} piece;

/* The messages of one direction: the receives, then the sends. */
typedef struct traffic {
    piece *pieces;
    int receives, count;
} traffic;

typedef enum plan_state {
    PLAN_IDLE,
    PLAN_BEGUN,
    PLAN_ABANDONED /* its begin failed, and the neighbours' messages may still be on their way */
} plan_state;

typedef struct plan {
    tenon_halo_info info;
    team *team;
    struct plan *earlier, *later;
    void *handle;

    bool is_grid;
    tenon_halo_data data;
    tenon_type word_type;
    int64_t cell_words, entry_bytes;
    tenon_kernel *pack, *insert, *add; /* the last is found when it is first needed */

    route *routes; /* by rank */
    size_t route_count;
    side sides[SIDES];
    tenon_buffer wire; /* of words */
    char *wire_address;
    pinned_block pinned;
    int tag;                /* negative until it has one */
    traffic traffic[SIDES]; /* by the side that is packed */

    plan_state state;
    bool is_out_of_step; /* MPI failed, so its messages may no longer match the neighbours' */
    uint32_t mode;
    tenon_stream *stream;
    tenon_buffer *fields; /* as words */
    /* For a stream that runs beside the host. `unpacked` follows the latest use of the wire, or in
     * a plan without neighbours, the latest on another stream than `stream`. */
    tenon_event *unpacked, *uploaded;
    bool has_unpacked;
} plan;

/* A way to describe a plan. Neither step talks to other ranks. */
typedef struct plan_maker {
    /* Checks the description, and sets the plan's routes, by rank, and its cells. */
    tenon_status (*find_routes)(plan *self, void *description, int64_t *cells);
    /* Fills in the tables of both sides, once the routes have their places in the wire. */
    tenon_status (*make_tables)(plan *self, void *description);
    bool is_grid;
    const char *shape; /* what all ranks must agree on, once find_routes has returned */
} plan_maker;

/* Collective. */
tenon_status plan_create(tenon_mpi *mpi, const plan_maker *maker, void *description,
                         tenon_halo_data data, tenon_halo **halo);

tenon_status plan_destroy(plan *self);

/* A new device buffer with a copy of `host`, counted as the plan's. */
tenon_status plan_upload(plan *self, tenon_type type, int64_t count, const void *host,
                         tenon_buffer *buffer);

static inline tenon_stream *plan_own_stream(const plan *self)
{
    return tenon_device_stream(self->team->info.device);
}

/* The side that an exchange packs. */
static inline int plan_source(uint32_t mode)
{
    return mode & TENON_HALO_REVERSE ? RECEIVED : SENT;
}

#endif
