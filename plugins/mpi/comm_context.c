#include "comm_context.h"

#include "handle.h"

#include <string.h>

tenon_status comm_context_find(tenon_mpi *mpi, comm_context **found)
{
    *found = handle_find(mpi, HANDLE_COMM_CONTEXT);
    return *found ? comm_context_check_caller(*found) : handle_refusal(mpi);
}

tenon_status comm_context_check_stream(const comm_context *self, tenon_stream *stream,
                                       const char *caller)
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

const tenon_mpi_info *tenon_mpi_describe(tenon_mpi *mpi)
{
    const comm_context *self = handle_find(mpi, HANDLE_COMM_CONTEXT);
    return self ? &self->info : NULL;
}
