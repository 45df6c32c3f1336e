#include "backend.h"

tenon_status launch(tenon_backend_stream *stream, tenon_backend_kernel *kernel,
                    const tenon_launch_info *info)
{
    void *arguments[] = KERNEL_ARGUMENTS(kernel, info);
    driver_scope scope = scope_enter(stream->device);
    CALL(scope, hipModuleLaunchKernel, kernel->handle, (unsigned)info->groups, 1, 1,
         info->group_size, 1, 1, (unsigned)tenon_shared_bytes_of(info), stream->handle, NULL,
         kernel->argument_bytes ? arguments : NULL);
    return scope_leave(&scope);
}
