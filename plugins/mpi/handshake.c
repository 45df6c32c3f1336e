/* Each rank sends each of its routes to the rank at the other end, and checks every route that
 * arrives, also from ranks that it does not list. This is the non-blocking consensus (NBX) pattern:
 * a synchronous send completes only once it is being received, and a rank enters the barrier only
 * after its sends, so nothing is in flight when the barrier completes. No buffer grows with the
 * number of ranks. */
#include "handshake.h"

#include <stdlib.h>

static int compare_rank(const void *rank, const void *element)
{
    const int wanted = *(const int *)rank, found = ((const route *)element)->rank;
    return (wanted > found) - (wanted < found);
}

static tenon_status check_route(const plan *self, int rank, const route *theirs)
{
    static const route none = {0};
    const route *found = self->route_count ? bsearch(&rank, self->routes, self->route_count,
                                                     sizeof *self->routes, compare_rank)
                                           : NULL;
    const route *mine = found ? found : &none;
    const int me = self->comm->info.rank;
    for (int end = 0; end < SIDES; ++end) {
        const int sender = end == SENT ? me : rank, receiver = end == SENT ? rank : me;
        const route *sends = end == SENT ? mine : theirs, *receives = end == SENT ? theirs : mine;
        if (sends->cells[SENT] != receives->cells[RECEIVED])
            return REFUSE("rank %d sends %" PRId64 " cells to rank %d, which expects %" PRId64 "%s",
                          sender, sends->cells[SENT], receiver, receives->cells[RECEIVED],
                          self->is_grid ? "\nevery rank must give the same cuts" : "");
        if (sends->digest[SENT] != receives->digest[RECEIVED])
            return REFUSE("rank %d sends other cells to rank %d than that expects\n"
                          "every rank must give the same cuts",
                          sender, receiver);
    }
    return TENON_OK;
}

static tenon_status receive_route(const plan *self, tenon_failure *first)
{
    MPI_Comm communicator = self->comm->communicator;
    MPI_Status envelope;
    int has_arrived = 0;
    TRY(CALL(MPI_Iprobe, MPI_ANY_SOURCE, HANDSHAKE_TAG, communicator, &has_arrived, &envelope));
    if (!has_arrived)
        return TENON_OK;
    route theirs;
    TRY(CALL(MPI_Recv, &theirs, (int)sizeof theirs, MPI_BYTE, envelope.MPI_SOURCE, HANDSHAKE_TAG,
             communicator, MPI_STATUS_IGNORE));
    tenon_failure_keep(first, check_route(self, envelope.MPI_SOURCE, &theirs));
    return TENON_OK;
}

static tenon_status receive_until(const plan *self, MPI_Request *request, tenon_failure *first)
{
    for (int is_done = 0; !is_done;) {
        TRY(receive_route(self, first));
        TRY(CALL(MPI_Test, request, &is_done, MPI_STATUS_IGNORE));
    }
    return TENON_OK;
}

static tenon_status exchange_routes(const plan *self, MPI_Request *sends, size_t count,
                                    tenon_failure *first)
{
    MPI_Comm communicator = self->comm->communicator;
    for (size_t i = 0; i < count; ++i)
        TRY(CALL(MPI_Issend, &self->routes[i], (int)sizeof(route), MPI_BYTE, self->routes[i].rank,
                 HANDSHAKE_TAG, communicator, &sends[i]));
    for (size_t i = 0; i < count; ++i)
        TRY(receive_until(self, &sends[i], first));
    MPI_Request barrier = MPI_REQUEST_NULL;
    TRY(CALL(MPI_Ibarrier, communicator, &barrier));
    return receive_until(self, &barrier, first);
}

tenon_status handshake_run(const plan *self)
{
    MPI_Request *sends = calloc(self->route_count + 1, sizeof(MPI_Request));
    tenon_failure first = tenon_failure_begin(sends ? TENON_OK : NO_MEMORY("a plan's handshake"));
    tenon_failure_keep(&first, exchange_routes(self, sends, sends ? self->route_count : 0, &first));
    free(sends);
    return tenon_failure_end(&first);
}
