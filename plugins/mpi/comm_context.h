/* A communicator context is the object behind a tenon_mpi handle: a private communicator, this
 * rank's device, and what the plans and reductions on them share. lifecycle.c creates and destroys
 * it. */
#ifndef MPI_COMM_CONTEXT_H
#define MPI_COMM_CONTEXT_H

#include "cuda_context.h"
#include "library.h"
#include "pinned.h"
#include "tags.h"

#include <pthread.h>

typedef struct comm_context {
    tenon_mpi_info info;
    const tenon_device_info *device;
    MPI_Comm communicator;
    int thread_level;
    pthread_t opening_thread;
    void *handle;
    bool owns_device;

    bool has_host_memory; /* a CPU: nothing is staged, and work is done when it is submitted */
    cuda_context cuda;
    _Atomic bool has_had_direct_plan; /* read by the threads of all its plans */
    char reason[256];                 /* why the transport was chosen */

    tenon_module *kernels;
    struct plan *plans; /* the newest of a list */
    tag_set tags;
    _Atomic bool may_have_unmatched_messages; /* set by any plan in which MPI has failed */
    pinned_cache pinned_cache;
    tenon_stream *upload_stream; /* null until a plan has large uploads */

    MPI_Datatype partial_type; /* see partial.h */
    MPI_Op partial_operation;
    bool has_compared_vec; /* the ranks have checked that their builds of vec agree */
} comm_context;

static inline const comm_context *comm_context_enter(const comm_context *self)
{
    return self->has_had_direct_plan && cuda_context_enter(&self->cuda) ? self : NULL;
}

static inline void comm_context_leave(const comm_context *const *entered)
{
    if (*entered)
        cuda_context_leave(&(*entered)->cuda, true);
}

/* Keeps the device's CUDA context current to the end of the enclosing block, once any plan has had
 * direct messages. Every call of MPI needs it from then on, since any call may make progress on
 * such a message, whichever plan began it. */
#define HOLD_CUDA_CONTEXT(self)                                                             \
    __attribute__((cleanup(comm_context_leave), unused)) const comm_context *const holder = \
        comm_context_enter(self)

/* Refuses after MPI_Finalize, and on a thread that may not call MPI. The usual answer is known
 * without asking MPI. */
static inline tenon_status comm_context_check_caller(const comm_context *self)
{
    const bool may_call = self->thread_level >= MPI_THREAD_SERIALIZED ||
                          pthread_equal(self->opening_thread, pthread_self());
    return may_call && !library_is_finalizing ? TENON_OK : library_check_caller(self->thread_level);
}

/* Gives the context of a handle. Refuses a null or stale handle, and a thread that may not call
 * MPI. */
tenon_status comm_context_find(tenon_mpi *mpi, comm_context **found);

/* Refuses a stream that is stale, on another device, or recording. */
tenon_status comm_context_check_stream(const comm_context *self, tenon_stream *stream,
                                       const char *caller);

#endif
