/* Each rank sends a note along each of its routes, and reads whatever notes arrive, also from ranks
 * that it does not list. A synchronous send completes only once it is being received, so when all
 * ranks have passed a barrier that each enters after its sends, no note is left. Nothing here has a
 * size that depends on the number of ranks. */
#include "notes.h"

#include <stdlib.h>

static int compare_rank(const void *rank, const void *element)
{
    const int wanted = *(const int *)rank, found = ((const route *)element)->rank;
    return (wanted > found) - (wanted < found);
}

static tenon_status check_note(const plan *self, int rank, const route *theirs)
{
    static const route none = {0};
    const route *found = self->route_count ? bsearch(&rank, self->routes, self->route_count,
                                                     sizeof *self->routes, compare_rank)
                                           : NULL;
    const route *mine = found ? found : &none;
    const int me = self->team->info.rank;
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

static tenon_status read_note(const plan *self, tenon_failure *verdict)
{
    MPI_Comm communicator = self->team->communicator;
    MPI_Status envelope;
    int has_arrived = 0;
    TRY(CALL(MPI_Iprobe, MPI_ANY_SOURCE, TAG_OF_NOTES, communicator, &has_arrived, &envelope));
    if (!has_arrived)
        return TENON_OK;
    route theirs;
    TRY(CALL(MPI_Recv, &theirs, (int)sizeof theirs, MPI_BYTE, envelope.MPI_SOURCE, TAG_OF_NOTES,
             communicator, MPI_STATUS_IGNORE));
    tenon_failure_keep(verdict, check_note(self, envelope.MPI_SOURCE, &theirs));
    return TENON_OK;
}

static tenon_status read_until(const plan *self, MPI_Request *request, tenon_failure *verdict)
{
    for (int is_done = 0; !is_done;) {
        TRY(read_note(self, verdict));
        TRY(CALL(MPI_Test, request, &is_done, MPI_STATUS_IGNORE));
    }
    return TENON_OK;
}

static tenon_status trade(const plan *self, MPI_Request *sends, size_t count,
                          tenon_failure *verdict)
{
    MPI_Comm communicator = self->team->communicator;
    for (size_t i = 0; i < count; ++i)
        TRY(CALL(MPI_Issend, &self->routes[i], (int)sizeof(route), MPI_BYTE, self->routes[i].rank,
                 TAG_OF_NOTES, communicator, &sends[i]));
    for (size_t i = 0; i < count; ++i)
        TRY(read_until(self, &sends[i], verdict));
    MPI_Request barrier = MPI_REQUEST_NULL;
    TRY(CALL(MPI_Ibarrier, communicator, &barrier));
    return read_until(self, &barrier, verdict);
}

tenon_status notes_compare(const plan *self)
{
    MPI_Request *sends = calloc(self->route_count + 1, sizeof(MPI_Request));
    tenon_failure verdict = tenon_failure_begin(sends ? TENON_OK : NO_MEMORY("a plan's notes"));
    tenon_failure_keep(&verdict, trade(self, sends, sends ? self->route_count : 0, &verdict));
    free(sends);
    return tenon_failure_end(&verdict);
}
