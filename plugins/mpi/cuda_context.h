/* Making a device's CUDA context current around calls of MPI. A CUDA-aware MPI calls the driver
 * with the addresses that it is given, and Tenon does not leave a context current on the caller's
 * thread. */
#ifndef MPI_CUDA_CONTEXT_H
#define MPI_CUDA_CONTEXT_H

#include "status.h"

/* A CUcontext, with the driver's cuCtxPushCurrent and cuCtxPopCurrent. All zero for a device of
 * another backend, for which entering and leaving do nothing. */
typedef struct cuda_context {
    void *context;
    int (*push)(void *context);
    int (*pop)(void **context);
} cuda_context;

tenon_status cuda_context_find(tenon_device *device, cuda_context *found);

static inline bool cuda_context_enter(const cuda_context *self)
{
    return self->context && self->push(self->context) == 0;
}

static inline void cuda_context_leave(const cuda_context *self, bool entered)
{
    void *left = NULL;
    if (entered)
        (void)self->pop(&left);
}

#endif
