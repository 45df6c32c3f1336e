/* The fake libcuda.so.1: questions about the application's streams and memory. */
#include "model.h"

#pragma GCC visibility push(default)
#include <cuda.h>
#pragma GCC visibility pop

static int find_context(CUstream stream, CUcontext *context)
{
    const int gpu = object_gpu(stream);
    if (gpu == FAKE_NO_GPU)
        return FAKE_INVALID_HANDLE;
    *context = (CUcontext)&machine.gpus[gpu];
    return 0;
}

/* The real driver leaves the answers alone for an address that it does not know. */
static int answer(unsigned count, const CUpointer_attribute *asked, void **answers,
                  CUdeviceptr address)
{
    const fake_object *found = memory_at((void *)address); /* NOLINT(performance-no-int-to-ptr) */
    for (unsigned i = 0; found && i < count; ++i) {
        if (asked[i] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
            give(answers[i],
                 found->kind == FAKE_MEMORY ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST);
        else if (asked[i] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL)
            give(answers[i], found->gpu);
        else if (asked[i] == CU_POINTER_ATTRIBUTE_RANGE_START_ADDR)
            *(CUdeviceptr *)answers[i] = (uintptr_t)found->handle;
        else if (asked[i] == CU_POINTER_ATTRIBUTE_RANGE_SIZE)
            *(size_t *)answers[i] = found->bytes;
    }
    return 0;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
CUresult cuCtxGetDevice(CUdevice *gpu)
{
    BOUND(give(gpu, fake_current()));
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context)
{
    ANY(find_context(stream, context));
}

CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *asked, void **answers,
                                CUdeviceptr address)
{
    ANY(answer(count, asked, answers, address));
}

CUresult cuMemHostRegister(void *host, size_t bytes, unsigned flags)
{
    BOUND(flags & CU_MEMHOSTREGISTER_DEVICEMAP ? memory_register(host, bytes) : FAKE_INVALID_VALUE);
}

CUresult cuMemHostUnregister(void *host)
{
    UNDO(object_destroy(FAKE_REGISTERED, host));
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
