/* A team is what a tenon_mpi stands for: a private communicator, and this rank's device. */
#ifndef MPI_TEAM_H
#define MPI_TEAM_H

#include "finalize.h"
#include "library.h"
#include "pinned.h"
#include "tags.h"

#include <pthread.h>

typedef struct team {
    tenon_mpi_info info;
    const tenon_device_info *device;
    MPI_Comm communicator;
    int thread_level;
    pthread_t opener;
    void *handle;
    bool owns_device;

    bool has_host_memory; /* so that there is nothing to stage, and streams are done at once */
    context_switch context;
    _Atomic bool has_had_direct_plan; /* read by the threads of all its plans */
    char reason[256];

    tenon_module *kernels;
    struct plan *plans;
    tag_set tags;
    _Atomic bool may_have_strays; /* messages that no receive will match; any plan may set it */
    pinned_spares spares;
    tenon_stream *upload_stream; /* made for the first plan that wants it */

    MPI_Datatype partial_type; /* see partial.h */
    MPI_Op partial_operation;
    bool has_compared_vec;
} team;

static inline const team *team_enter(const team *self)
{
    return self->has_had_direct_plan && context_enter(&self->context) ? self : NULL;
}

static inline void team_leave(const team *const *entered)
{
    if (*entered)
        context_leave(&(*entered)->context, true);
}

/* Keeps the device's context current to the end of the block, if the team needs that: any call of
 * MPI may move a direct message along, whichever plan began it. */
#define TEAM_HOLD_CONTEXT(self) \
    __attribute__((cleanup(team_leave), unused)) const team *const holder = team_enter(self)

/* Refuses after MPI_Finalize, and on a thread that may not call MPI. The usual answer is known
 * without asking MPI. */
static inline tenon_status team_check_caller(const team *self)
{
    const bool may_call =
        self->thread_level >= MPI_THREAD_SERIALIZED || pthread_equal(self->opener, pthread_self());
    return may_call && !finalize_has_begun ? TENON_OK : library_check_caller(self->thread_level);
}

/* The team of a handle, if this thread can call MPI. */
tenon_status team_find(tenon_mpi *mpi, team **found);

/* Refuses a stream that is stale, on another device, or recording. */
tenon_status team_check_stream(const team *self, tenon_stream *stream, const char *caller);

#endif
