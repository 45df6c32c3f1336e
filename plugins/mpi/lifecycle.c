/* Opening and closing a communicator context, and loading modules on all of its ranks. Every step
 * that can fail on one rank ends in agree(), so that all ranks succeed or fail together. */
#include "agree.h"
#include "binding.h"
#include "finalize.h"
#include "handle.h"
#include "partial.h"
#include "plan_lifecycle.h"
#include "transport.h"

#include <stdio.h>
#include <stdlib.h>

static tenon_status destroy(comm_context *self, tenon_status cause)
{
    tenon_failure first = tenon_failure_begin(cause);
    handle_destroy(self->handle);
    while (self->plans)
        tenon_failure_keep(&first, plan_destroy(self->plans));
    tenon_failure_keep(&first, pinned_release(&self->pinned_cache, self->info.device));
    tenon_failure_keep(&first, tenon_stream_destroy(self->upload_stream));
    tenon_failure_keep(&first, tenon_module_unload(self->kernels));
    if (self->owns_device)
        tenon_failure_keep(&first, tenon_device_close(self->info.device));
    if (!library_is_finalized()) {
        partial_unregister(self);
        /* With unmatched messages the communicator is leaked on purpose. A later one could reuse
         * its context ID and receive them, and MPICH 5 ends the job for them. */
        if (!self->may_have_unmatched_messages)
            tenon_failure_keep(&first, CALL(MPI_Comm_free, &self->communicator));
    }
    free(self);
    return tenon_failure_end(&first);
}

static tenon_status load_module(comm_context *self, tenon_status status, const char *name,
                                tenon_module **module)
{
    if (status == TENON_OK)
        status = tenon_module_load(self->info.device, name, module);
    TRY(agree(self->communicator, status));
    return agree_on_build(self, tenon_module_describe(*module));
}

static tenon_status set_up(comm_context *self, const device_request *request)
{
    TRY(binding_open(self, request));
    TRY(agree_on_build(self, tenon_device_describe_backend(self->info.device)));
    TRY(load_module(self, TENON_OK, "halo", &self->kernels));
    TRY(transport_choose(self));
    tenon_status status = partial_register(self);
    if (status == TENON_OK)
        status = finalize_watch();
    if (status == TENON_OK)
        status = handle_create(HANDLE_COMM_CONTEXT, self, &self->handle);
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
    /* A process may have several contexts, and only its rank in MPI_COMM_WORLD is unique. */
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
    comm_context *self = calloc(1, sizeof *self);
    tenon_status status = !mpi   ? REFUSE("\"mpi\" is null")
                          : self ? TENON_OK
                                 : NO_MEMORY("a tenon_mpi");
    status = agree(copy, status);
    if (status != TENON_OK || !self || !mpi) {
        free(self);
        (void)MPI_Comm_free(&copy);
        return status;
    }
    self->communicator = copy;
    self->thread_level = thread_level;
    self->opening_thread = pthread_self();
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

/* If `communicator` is null, `fortran` is the Fortran handle of one. */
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
    comm_context *self = handle_find(mpi, HANDLE_COMM_CONTEXT);
    if (!self)
        return status_in(__func__, handle_refusal(mpi));
    TRY(status_in(__func__, library_check_destroyer(self->thread_level)));
    return status_in(__func__, destroy(self, TENON_OK));
}

tenon_status tenon_mpi_module_load(tenon_mpi *mpi, const char *name, tenon_module **module)
{
    comm_context *self = NULL;
    tenon_module *loaded = NULL;
    if (module)
        *module = NULL;
    TRY(status_in(__func__, comm_context_find(mpi, &self)));
    HOLD_CUDA_CONTEXT(self);
    tenon_failure first = tenon_failure_begin(
        load_module(self, module ? TENON_OK : REFUSE("\"module\" is null"), name, &loaded));
    if (first.status == TENON_OK && module)
        *module = loaded;
    else
        (void)tenon_module_unload(loaded);
    return status_in(__func__, tenon_failure_end(&first));
}
