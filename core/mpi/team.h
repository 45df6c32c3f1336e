/* A team is what a tenon_mpi stands for: a private communicator, and this rank's device. */
#ifndef MPI_TEAM_H
#define MPI_TEAM_H

#include "library.h"
#include "pinned.h"
#include "tags.h"

typedef struct team {
    tenon_mpi_info info;
    const tenon_device_info *device;
    MPI_Comm communicator;
    int thread_level;
    void *handle;
    bool owns_device;

    bool has_host_memory; /* so that there is nothing to stage, and streams are done at once */
    context_switch context;
    char reason[256];

    tenon_module *kernels;
    struct plan *plans;
    tag_set tags;
    bool may_have_strays; /* messages that no receive will match */
    pinned_spares spares;
    tenon_stream *upload_stream; /* made for the first plan that wants it */

    MPI_Datatype partial_type; /* see partial.h */
    MPI_Op partial_operation;
    bool has_compared_vec;
} team;

/* The team of a handle, if this thread can call MPI. */
tenon_status team_find(tenon_mpi *mpi, team **found);

/* Refuses a stream that is stale, on another device, or recording. */
tenon_status team_check_stream(const team *self, tenon_stream *stream, const char *caller);

#endif
