#include "requests.h"

#include "pack_buffer.h"

#include <stdlib.h>

/* MPI counts in int, so longer data is split into several messages. A test lowers the limit. */
#ifndef MOST_MESSAGE_BYTES
#define MOST_MESSAGE_BYTES ((int64_t)1 << 30)
#endif

static int64_t message_bytes(const plan *self, const route *path, int which)
{
    return path->rank == self->comm->info.rank ? 0 : path->cells[which] * self->entry_bytes;
}

static tenon_status add_requests(plan *self, int source, int which)
{
    request_set *set = &self->requests[source];
    MPI_Comm communicator = self->comm->communicator;
    const int tag = self->tag + source;
    for (const route *path = self->routes; path < self->routes + self->route_count; ++path) {
        const int64_t bytes = message_bytes(self, path, which);
        for (int64_t at = 0; at < bytes; at += MOST_MESSAGE_BYTES) {
            char *address = pack_buffer_message(self, path, which) + at;
            const int count =
                (int)(bytes - at < MOST_MESSAGE_BYTES ? bytes - at : MOST_MESSAGE_BYTES);
            message *made = &set->messages[set->count];
            *made = (message){MPI_REQUEST_NULL, path->rank, count, false};
            if (which == source)
                TRY(CALL(MPI_Send_init, address, count, MPI_BYTE, path->rank, tag, communicator,
                         &made->request));
            else
                TRY(CALL(MPI_Recv_init, address, count, MPI_BYTE, path->rank, tag, communicator,
                         &made->request));
            ++set->count;
        }
    }
    return TENON_OK;
}

static tenon_status allocate(plan *self, request_set *set)
{
    size_t messages = 1;
    for (size_t i = 0; i < self->route_count; ++i) {
        for (int which = 0; which < SIDES; ++which)
            messages += (message_bytes(self, &self->routes[i], which) + MOST_MESSAGE_BYTES - 1) /
                        MOST_MESSAGE_BYTES;
    }
    set->messages = calloc(messages, sizeof *set->messages);
    self->info.host_bytes += messages * sizeof *set->messages;
    return set->messages ? TENON_OK : NO_MEMORY("requests");
}

tenon_status requests_prepare(plan *self, int source)
{
    request_set *set = &self->requests[source];
    TRY(allocate(self, set));
    if (self->info.direct_bytes > 0)
        self->comm->has_had_direct_plan = true;
    HOLD_CUDA_CONTEXT(self->comm);
    const tenon_status status = add_requests(self, source, !source);
    set->receives = set->count;
    return status == TENON_OK ? add_requests(self, source, source) : status;
}

/* If `status` is a failure, marks the plan as unusable and names the message in the error. An
 * unmatched message may be left over, which a later exchange would take for its own. */
static tenon_status record_failure(plan *self, const request_set *set, int index,
                                   tenon_status status)
{
    if (status == TENON_OK)
        return status;
    self->has_mpi_failure = true;
    self->comm->may_have_unmatched_messages = true;
    return TENON_FAIL(status, "the message %s rank %d: %s", index < set->receives ? "from" : "to",
                      set->messages[index].rank, tenon_last_error());
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know MPI_Request_free */
static tenon_status send_empty(const plan *self, int rank)
{
    MPI_Request request = MPI_REQUEST_NULL;
    TRY(CALL(MPI_Isend, NULL, 0, MPI_BYTE, rank, self->tag + plan_source(self->mode),
             self->comm->communicator, &request));
    return CALL(MPI_Request_free, &request);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

/* Starts the requests one by one, since MPI_Startall may use any order, and the parts of a split
 * message are matched by their order. */
tenon_status requests_start(plan *self, tenon_status packed)
{
    request_set *set = &self->requests[plan_source(self->mode)];
    tenon_failure first = tenon_failure_begin(packed);
    HOLD_CUDA_CONTEXT(self->comm);
    for (int i = 0; i < set->count; ++i) {
        message *each = &set->messages[i];
        const bool is_send = i >= set->receives;
        /* Open MPI frees a persistent request that has failed. */
        if (each->request != MPI_REQUEST_NULL && (!is_send || first.status == TENON_OK)) {
            const tenon_status status = CALL(MPI_Start, &each->request);
            each->is_active = status == TENON_OK;
            tenon_failure_keep(&first, record_failure(self, set, i, status));
        }
        if (is_send && !each->is_active)
            tenon_failure_keep(&first, record_failure(self, set, i, send_empty(self, each->rank)));
    }
    self->state = first.status == TENON_OK ? PLAN_BEGUN : PLAN_ABANDONED;
    return tenon_failure_end(&first);
}

static tenon_status finish(message *self, bool is_receive, int *failed_rank)
{
    MPI_Status mpi_status;
    int bytes = 0;
    self->is_active = false;
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): it does not know MPI_Start */
    TRY(CALL(MPI_Wait, &self->request, &mpi_status));
    if (!is_receive)
        return TENON_OK;
    TRY(CALL(MPI_Get_count, &mpi_status, MPI_BYTE, &bytes));
    if (bytes != 0 && bytes != self->bytes)
        return TENON_FAIL(TENON_ERROR_DRIVER, "it has %d bytes, not %d", bytes, self->bytes);
    if (bytes == 0 && failed_rank && self->rank < *failed_rank)
        *failed_rank = self->rank;
    return TENON_OK;
}

/* Waits for the requests one by one. If one fails, MPI_Waitall may leave the others active. MPICH
 * also gives that failure to the handler of MPI_COMM_WORLD, which ends the job, and Open MPI may
 * not report it. */
tenon_status requests_wait(plan *self, int *failed_rank)
{
    request_set *set = &self->requests[plan_source(self->mode)];
    tenon_failure first = {0};
    self->state = PLAN_IDLE;
    HOLD_CUDA_CONTEXT(self->comm);
    for (int i = 0; i < set->count; ++i) {
        if (set->messages[i].is_active)
            tenon_failure_keep(
                &first, record_failure(self, set, i,
                                       finish(&set->messages[i], i < set->receives, failed_rank)));
    }
    return tenon_failure_end(&first);
}

void requests_release(plan *self)
{
    for (request_set *set = self->requests; set < self->requests + SIDES; ++set) {
        for (message *each = set->messages; each && each < set->messages + set->count; ++each) {
            if (each->request != MPI_REQUEST_NULL)
                (void)MPI_Request_free(&each->request);
        }
    }
}

void requests_free(plan *self)
{
    for (request_set *set = self->requests; set < self->requests + SIDES; ++set)
        free(set->messages);
}
