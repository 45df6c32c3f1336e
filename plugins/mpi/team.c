/* Opening and closing. Every step that can fail on one rank ends in an agreement, so that all ranks
 * take the same way out. */
#include "team.h"

#include "agree.h"
#include "binding.h"
#include "finalize.h"
#include "handle.h"
#include "partial.h"
#include "plan.h"
#include "transport.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static tenon_status destroy(team *self, tenon_status cause)
{
    tenon_failure first = tenon_failure_begin(cause);
    handle_destroy(self->handle);
    while (self->plans)
        tenon_failure_keep(&first, plan_destroy(self->plans));
    tenon_failure_keep(&first, pinned_release(&self->spares, self->info.device));
    tenon_failure_keep(&first, tenon_stream_destroy(self->upload_stream));
    tenon_failure_keep(&first, tenon_module_unload(self->kernels));
    if (self->owns_device)
        tenon_failure_keep(&first, tenon_device_close(self->info.device));
    if (!library_is_finalized()) {
        partial_unregister(self);
        /* A later communicator could get the strays, and MPICH 5 ends the job for them. */
        if (!self->may_have_strays)
            tenon_failure_keep(&first, CALL(MPI_Comm_free, &self->communicator));
    }
    free(self);
    return tenon_failure_end(&first);
}

static tenon_status load_module(team *self, tenon_status status, const char *name,
                                tenon_module **module)
{
    if (status == TENON_OK)
        status = tenon_module_load(self->info.device, name, module);
    TRY(agree(self->communicator, status));
    return agree_on_build(self, tenon_module_describe(*module));
}

static tenon_status set_up(team *self, const device_request *request)
{
    TRY(binding_open(self, request));
    TRY(agree_on_build(self, tenon_device_describe_backend(self->info.device)));
    TRY(load_module(self, TENON_OK, "halo", &self->kernels));
    TRY(transport_choose(self));
    tenon_status status = partial_register(self);
    if (status == TENON_OK)
        status = finalize_watch();
    if (status == TENON_OK)
        status = handle_create(HANDLE_TEAM, self, &self->handle);
    TRY(agree(self->communicator, status));
    return tenon_device_share(self->info.device, (uint32_t)self->info.sharers);
}

static tenon_status duplicate(MPI_Comm communicator, MPI_Comm *copy)
{
    /* Open MPI gives a null pointer for a Fortran handle that it does not know. */
    if (communicator == MPI_COMM_NULL || !communicator)
        return REFUSE("the communicator is null");
    int is_inter = 0;
    TRY(CALL(MPI_Comm_test_inter, communicator, &is_inter));
    if (is_inter)
        return REFUSE("the communicator is an intercommunicator; merge it first");
    /* MPI_Comm_dup would copy the application's attributes, and in MPI 3 its assertions too, such
     * as that messages may overtake each other. */
    TRY(CALL(MPI_Comm_split, communicator, 0, 0, copy));
    return CALL(MPI_Comm_set_errhandler, *copy, MPI_ERRORS_RETURN);
}

static void name_process(void)
{
    /* A process may be in several teams, and its rank in the world is the one that is unique. */
    int rank = 0;
    char name[32];
    (void)MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    (void)snprintf(name, sizeof name, "rank %d", rank);
    tenon_trace_name_process(name);
}

static tenon_status create(MPI_Comm communicator, int thread_level, const device_request *request,
                           tenon_mpi **mpi)
{
    MPI_Comm copy = MPI_COMM_NULL;
    TRY(duplicate(communicator, &copy));
    name_process();
    team *self = calloc(1, sizeof *self);
    tenon_status status = !mpi ? REFUSE("\"mpi\" is null") : self ? TENON_OK : NO_MEMORY("a team");
    status = agree(copy, status);
    if (status != TENON_OK || !self || !mpi) {
        free(self);
        (void)MPI_Comm_free(&copy);
        return status;
    }
    self->communicator = copy;
    self->thread_level = thread_level;
    self->opener = pthread_self();
    self->partial_type = MPI_DATATYPE_NULL;
    self->partial_operation = MPI_OP_NULL;
    (void)MPI_Comm_rank(copy, &self->info.rank);
    (void)MPI_Comm_size(copy, &self->info.size);
    status = set_up(self, request);
    if (status != TENON_OK)
        return destroy(self, status);
    *mpi = self->handle;
    return TENON_OK;
}

/* The communicator is a C handle, or else a Fortran one. */
static tenon_status start(const char *abi, const MPI_Comm *communicator, int fortran,
                          device_request request, tenon_mpi **mpi)
{
    if (mpi)
        *mpi = NULL;
    TRY(library_check_abi(abi));
    int thread_level = MPI_THREAD_SINGLE;
    TRY(library_check_running(&thread_level));
    return create(communicator ? *communicator : library_from_fortran(fortran), thread_level,
                  &request, mpi);
}

tenon_status tenon_mpi_open_(const char *abi, const void *communicator, const char *selector,
                             tenon_mpi **mpi)
{
    const device_request request = {.selector = selector};
    return status_in("tenon_mpi_open", start(abi, communicator, -1, request, mpi));
}

tenon_status tenon_mpi_attach_(const char *abi, const void *communicator, tenon_device *device,
                               tenon_mpi **mpi)
{
    const device_request request = {.is_given = true, .device = device};
    return status_in("tenon_mpi_attach", start(abi, communicator, -1, request, mpi));
}

tenon_status tenon_mpi_open_fortran(int communicator, const char *selector, tenon_mpi **mpi)
{
    const device_request request = {.selector = selector};
    return status_in(__func__, start(TENON_MPI_ABI, NULL, communicator, request, mpi));
}

tenon_status tenon_mpi_attach_fortran(int communicator, tenon_device *device, tenon_mpi **mpi)
{
    const device_request request = {.is_given = true, .device = device};
    return status_in(__func__, start(TENON_MPI_ABI, NULL, communicator, request, mpi));
}

tenon_status tenon_mpi_close(tenon_mpi *mpi)
{
    if (!mpi)
        return TENON_OK;
    team *self = handle_find(mpi, HANDLE_TEAM);
    if (!self)
        return status_in(__func__, handle_refusal(mpi));
    TRY(status_in(__func__, library_check_destroyer(self->thread_level)));
    return status_in(__func__, destroy(self, TENON_OK));
}

const tenon_mpi_info *tenon_mpi_describe(tenon_mpi *mpi)
{
    const team *self = handle_find(mpi, HANDLE_TEAM);
    return self ? &self->info : NULL;
}

tenon_status team_find(tenon_mpi *mpi, team **found)
{
    *found = handle_find(mpi, HANDLE_TEAM);
    return *found ? team_check_caller(*found) : handle_refusal(mpi);
}

tenon_status team_check_stream(const team *self, tenon_stream *stream, const char *caller)
{
    TRY(tenon_graph_refuse(stream, caller));
    tenon_device *device = tenon_stream_device(stream);
    if (device == self->info.device)
        return TENON_OK;
    const tenon_device_info *other = tenon_device_describe(device);
    const tenon_device_info *own = tenon_device_describe(self->info.device);
    if (!other || !own)
        return TENON_ERROR_STALE_HANDLE;
    if (strcmp(other->id, own->id) != 0)
        return REFUSE("the stream is on %s, and this rank's device is %s", other->id, own->id);
    return TENON_OK;
}

tenon_status tenon_mpi_agree(tenon_mpi *mpi, tenon_status status)
{
    team *self = NULL;
    TRY(status_in(__func__, team_find(mpi, &self)));
    TEAM_HOLD_CONTEXT(self);
    return agree(self->communicator, status);
}

tenon_status tenon_mpi_module_load(tenon_mpi *mpi, const char *name, tenon_module **module)
{
    team *self = NULL;
    tenon_module *loaded = NULL;
    if (module)
        *module = NULL;
    TRY(status_in(__func__, team_find(mpi, &self)));
    TEAM_HOLD_CONTEXT(self);
    tenon_failure first = tenon_failure_begin(
        load_module(self, module ? TENON_OK : REFUSE("\"module\" is null"), name, &loaded));
    if (first.status == TENON_OK && module)
        *module = loaded;
    else
        (void)tenon_module_unload(loaded);
    return status_in(__func__, tenon_failure_end(&first));
}
