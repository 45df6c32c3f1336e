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

static tenon_status add_requests(plan *self, int source, int which)
{
    traffic *flow = &self->traffic[source];
    MPI_Comm communicator = self->team->communicator;
    const int tag = self->tag + source;
    for (const route *path = self->routes; path < self->routes + self->route_count; ++path) {
        const int64_t bytes = message_bytes(self, path, which);
        for (int64_t at = 0; at < bytes; at += PIECE_BYTES) {
            char *address = wire_message(self, path, which) + at;
            const int count = (int)(bytes - at < PIECE_BYTES ? bytes - at : PIECE_BYTES);
            piece *made = &flow->pieces[flow->count];
            *made = (piece){MPI_REQUEST_NULL, path->rank, count, false};
            if (which == source)
                TRY(CALL(MPI_Send_init, address, count, MPI_BYTE, path->rank, tag, communicator,
                         &made->request));
            else
                TRY(CALL(MPI_Recv_init, address, count, MPI_BYTE, path->rank, tag, communicator,
                         &made->request));
            ++flow->count;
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
    flow->pieces = calloc(pieces, sizeof *flow->pieces);
    self->info.host_bytes += pieces * sizeof *flow->pieces;
    return flow->pieces ? TENON_OK : NO_MEMORY("requests");
}

tenon_status traffic_prepare(plan *self, int source)
{
    traffic *flow = &self->traffic[source];
    TRY(allocate(self, flow));
    if (self->info.direct_bytes > 0)
        self->team->has_had_direct_plan = true;
    TEAM_HOLD_CONTEXT(self->team);
    const tenon_status status = add_requests(self, source, !source);
    flow->receives = flow->count;
    return status == TENON_OK ? add_requests(self, source, source) : status;
}

/* After a failure a message may be left over, which a later exchange would take for its own. */
static tenon_status blame(plan *self, const traffic *flow, int index, tenon_status status)
{
    if (status == TENON_OK)
        return status;
    self->is_out_of_step = true;
    self->team->may_have_strays = true;
    return TENON_FAIL(status, "the message %s rank %d: %s", index < flow->receives ? "from" : "to",
                      flow->pieces[index].rank, tenon_last_error());
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know MPI_Request_free */
static tenon_status send_empty(const plan *self, int rank)
{
    MPI_Request request = MPI_REQUEST_NULL;
    TRY(CALL(MPI_Isend, NULL, 0, MPI_BYTE, rank, self->tag + plan_source(self->mode),
             self->team->communicator, &request));
    return CALL(MPI_Request_free, &request);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

/* MPI_Startall keeps no order, and the pieces of a message match by theirs. */
tenon_status traffic_start(plan *self, tenon_status packed)
{
    traffic *flow = &self->traffic[plan_source(self->mode)];
    tenon_failure first = tenon_failure_begin(packed);
    TEAM_HOLD_CONTEXT(self->team);
    for (int i = 0; i < flow->count; ++i) {
        piece *each = &flow->pieces[i];
        const bool is_send = i >= flow->receives;
        /* Open MPI frees a persistent request that has failed. */
        if (each->request != MPI_REQUEST_NULL && (!is_send || first.status == TENON_OK)) {
            const tenon_status status = CALL(MPI_Start, &each->request);
            each->is_active = status == TENON_OK;
            tenon_failure_keep(&first, blame(self, flow, i, status));
        }
        if (is_send && !each->is_active)
            tenon_failure_keep(&first, blame(self, flow, i, send_empty(self, each->rank)));
    }
    self->state = first.status == TENON_OK ? PLAN_BEGUN : PLAN_ABANDONED;
    return tenon_failure_end(&first);
}

static tenon_status finish(piece *self, bool is_receive, int *failed_rank)
{
    MPI_Status envelope;
    int bytes = 0;
    self->is_active = false;
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): it does not know MPI_Start */
    TRY(CALL(MPI_Wait, &self->request, &envelope));
    if (!is_receive)
        return TENON_OK;
    TRY(CALL(MPI_Get_count, &envelope, MPI_BYTE, &bytes));
    if (bytes != 0 && bytes != self->bytes)
        return TENON_FAIL(TENON_ERROR_DRIVER, "it has %d bytes, not %d", bytes, self->bytes);
    if (bytes == 0 && failed_rank && self->rank < *failed_rank)
        *failed_rank = self->rank;
    return TENON_OK;
}

/* If one request fails, MPI_Waitall may leave the others active. MPICH also gives that failure to
 * the handler of MPI_COMM_WORLD, which ends the job, and Open MPI may not report it. */
tenon_status traffic_wait(plan *self, int *failed_rank)
{
    traffic *flow = &self->traffic[plan_source(self->mode)];
    tenon_failure first = {0};
    self->state = PLAN_IDLE;
    TEAM_HOLD_CONTEXT(self->team);
    for (int i = 0; i < flow->count; ++i) {
        if (flow->pieces[i].is_active)
            tenon_failure_keep(
                &first,
                blame(self, flow, i, finish(&flow->pieces[i], i < flow->receives, failed_rank)));
    }
    return tenon_failure_end(&first);
}

void traffic_free_requests(plan *self)
{
    for (traffic *flow = self->traffic; flow < self->traffic + SIDES; ++flow) {
        for (piece *each = flow->pieces; each && each < flow->pieces + flow->count; ++each) {
            if (each->request != MPI_REQUEST_NULL)
                (void)MPI_Request_free(&each->request);
        }
    }
}

void traffic_free(plan *self)
{
    for (traffic *flow = self->traffic; flow < self->traffic + SIDES; ++flow)
        free(flow->pieces);
}
