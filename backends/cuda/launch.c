#include "backend.h"

static inline void enqueue(driver_scope *scope, CUstream stream, tenon_backend_kernel *kernel,
                           const tenon_launch_info *info)
{
    void *arguments[] = KERNEL_ARGUMENTS(kernel, info);
    CALL(*scope, cuLaunchKernel, kernel->handle, (unsigned)info->groups, 1, 1, info->group_size, 1,
         1, (unsigned)tenon_shared_bytes_of(info), stream, NULL,
         kernel->argument_bytes ? arguments : NULL);
}

tenon_status launch(tenon_backend_stream *stream, tenon_backend_kernel *kernel,
                    const tenon_launch_info *info)
{
    driver_scope scope = {0};
    /* Binding costs about 2% of a launch. A driver that does want it refuses, and enqueues nothing.
     */
    if (stream->implies_context) {
        enqueue(&scope, stream->handle, kernel, info);
        if (scope.result != CUDA_ERROR_INVALID_CONTEXT && scope.result != CUDA_ERROR_INVALID_HANDLE)
            return scope_leave(&scope);
    }
    scope = scope_enter(stream->context);
    enqueue(&scope, stream->handle, kernel, info);
    return scope_leave(&scope);
}
