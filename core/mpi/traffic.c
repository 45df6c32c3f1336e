#include "traffic.h"

#include "wire.h"

#include <stdlib.h>

/* MPI counts in int, so a longer message travels in pieces. The tests make them short. */
#ifndef PIECE_BYTES
#define PIECE_BYTES ((int64_t)1 << 30)
#endif

static int64_t message_bytes(const plan *self, const route *path, int which)
{
    return path->rank == self->team->info.rank ? 0 : path->cells[which] * self->entry_bytes;
}

static bool enter(const plan *self)
{
    return self->info.direct_bytes > 0 && context_enter(&self->team->context);
}

static tenon_status add_requests(plan *self, int source, int which)
{
    traffic *flow = &self->traffic[source];
    MPI_Comm communicator = self->team->communicator;
    const int tag = self->tag + source;
    for (const route *path = self->routes; path < self->routes + self->route_count; ++path) {
        const int64_t bytes = message_bytes(self, path, which);
        for (int64_t at = 0; at < bytes; at += PIECE_BYTES) {
            char *piece = wire_message(self, path, which) + at;
            const int count = (int)(bytes - at < PIECE_BYTES ? bytes - at : PIECE_BYTES);
            MPI_Request *request = &flow->requests[flow->count];
            if (which == source)
                TRY(CALL(MPI_Send_init, piece, count, MPI_BYTE, path->rank, tag, communicator,
                         request));
            else
                TRY(CALL(MPI_Recv_init, piece, count, MPI_BYTE, path->rank, tag, communicator,
                         request));
            flow->ranks[flow->count++] = path->rank;
        }
    }
    return TENON_OK;
}

static tenon_status allocate(plan *self, traffic *flow)
{
    size_t pieces = 1;
    for (size_t i = 0; i < self->route_count; ++i) {
        for (int which = 0; which < SIDES; ++which)
            pieces +=
                (message_bytes(self, &self->routes[i], which) + PIECE_BYTES - 1) / PIECE_BYTES;
    }
    flow->requests = calloc(pieces, sizeof(MPI_Request));
    flow->statuses = calloc(pieces, sizeof *flow->statuses);
    flow->ranks = calloc(pieces, sizeof *flow->ranks);
    self->info.host_bytes += pieces * (sizeof(MPI_Request) + sizeof(MPI_Status) + sizeof(int));
    return flow->requests && flow->statuses && flow->ranks ? TENON_OK : NO_MEMORY("requests");
}

tenon_status traffic_prepare(plan *self, int source)
{
    traffic *flow = &self->traffic[source];
    TRY(allocate(self, flow));
    const bool entered = enter(self);
    tenon_status status = add_requests(self, source, !source);
    flow->receives = flow->count;
    if (status == TENON_OK)
        status = add_requests(self, source, source);
    context_leave(&self->team->context, entered);
    return status;
}

/* MPI_Startall keeps no order, and the pieces of a message match by theirs. */
static tenon_status start(plan *self, int count)
{
    traffic *flow = &self->traffic[plan_source(self->mode)];
    const bool entered = enter(self);
    tenon_status status = TENON_OK;
    for (int i = 0; i < count && status == TENON_OK; ++i)
        status = CALL(MPI_Start, &flow->requests[i]);
    context_leave(&self->team->context, entered);
    return status;
}

tenon_status traffic_start(plan *self)
{
    return start(self, self->traffic[plan_source(self->mode)].count);
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know MPI_Request_free */
tenon_status traffic_start_empty(plan *self)
{
    const int source = plan_source(self->mode);
    const traffic *flow = &self->traffic[source];
    TRY(start(self, flow->receives));
    for (int i = flow->receives; i < flow->count; ++i) {
        MPI_Request request = MPI_REQUEST_NULL;
        TRY(CALL(MPI_Isend, NULL, 0, MPI_BYTE, flow->ranks[i], self->tag + source,
                 self->team->communicator, &request));
        TRY(CALL(MPI_Request_free, &request));
    }
    return TENON_OK;
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

tenon_status traffic_wait(plan *self, int *failed_rank)
{
    traffic *flow = &self->traffic[plan_source(self->mode)];
    self->state = PLAN_IDLE;
    const bool entered = enter(self);
    const tenon_status status = CALL(MPI_Waitall, flow->count, flow->requests, flow->statuses);
    context_leave(&self->team->context, entered);
    TRY(status);
    for (int i = flow->receives - 1; failed_rank && i >= 0; --i) {
        int bytes = 0;
        (void)MPI_Get_count(&flow->statuses[i], MPI_BYTE, &bytes);
        if (bytes == 0)
            *failed_rank = flow->ranks[i];
    }
    return TENON_OK;
}

void traffic_free_requests(plan *self)
{
    for (traffic *flow = self->traffic; flow < self->traffic + SIDES; ++flow) {
        for (int i = 0; i < flow->count; ++i)
            (void)MPI_Request_free(&flow->requests[i]);
    }
}

void traffic_free(plan *self)
{
    for (traffic *flow = self->traffic; flow < self->traffic + SIDES; ++flow) {
        free(flow->requests);
        free(flow->statuses);
        free(flow->ranks);
    }
}
