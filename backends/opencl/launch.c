#include "backend.h"

/* An argument's bytes, and what tells them from the bytes that the driver already has. */
typedef struct setting {
    const void *bytes;
    uint64_t identity;
} setting;

static setting setting_of(const argument *one, const tenon_launch_info *info, const cl_uint *parts)
{
    if (one->kind == ARGUMENT_PARTS)
        return (setting){parts, *parts};
    if (one->kind == ARGUMENT_SHARED)
        return (setting){NULL, info->shared_bytes};
    if (one->kind == ARGUMENT_VALUE) {
        setting value = {(const char *)info->block + one->from, 0};
        if (one->size_bytes <= sizeof value.identity)
            memcpy(&value.identity, value.bytes, one->size_bytes);
        return value;
    }
    const tenon_memory *place = &info->places[one->from];
    if (one->kind == ARGUMENT_OFFSET)
        return (setting){&place->offset_bytes, place->offset_bytes};
    static const allocation none = {0};
    const allocation *memory = place->base ? place->base : &none;
    return (setting){(const void *)&memory->handle, memory->serial};
}

/* Sets only the arguments that changed, which more than pays for passing offsets. */
static void enqueue(driver_calls *calls, cl_command_queue queue, tenon_backend_kernel *kernel,
                    const tenon_launch_info *info, cl_uint parts)
{
    for (uint32_t i = 0; i < kernel->argument_count; ++i) {
        argument *one = &kernel->arguments[i];
        const setting wanted = setting_of(one, info, &parts);
        if (one->is_set && one->held == wanted.identity)
            continue;
        const size_t bytes = one->kind == ARGUMENT_SHARED ? info->shared_bytes : one->size_bytes;
        CALL(*calls, clSetKernelArg, kernel->handle, i, bytes, wanted.bytes);
        one->is_set = !calls->result && one->size_bytes <= sizeof one->held;
        one->held = wanted.identity;
    }
    /* Some drivers compile a kernel anew for each group size, so short ranges share the usual one.
     */
    const size_t group_size =
        info->range.group_items == TENON_UNGROUPED ? kernel->best_group_size : info->group_size;
    const size_t threads = group_size * (parts ? 1 : info->groups);
    CALL(*calls, clEnqueueNDRangeKernel, queue, kernel->handle, 1, NULL, &threads, &group_size, 0,
         NULL, NULL);
}

tenon_status launch(tenon_backend_stream *stream, tenon_backend_kernel *kernel,
                    const tenon_launch_info *info)
{
    driver_calls calls = {0};
    (void)pthread_mutex_lock(&kernel->lock);
    enqueue(&calls, stream->queue, kernel, info, 0);
    if (kernel->reduces && info->groups > 1)
        enqueue(&calls, stream->queue, kernel, info, (cl_uint)info->groups);
    (void)pthread_mutex_unlock(&kernel->lock);
    if (calls.result == CL_INVALID_ARG_SIZE)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "the driver disagrees with C about the size of an argument "
                          "(CL_INVALID_ARG_SIZE)\n"
                          "  Mesa's rusticl does so for a struct that ends in padding: "
                          "fill that with a member");
    return calls_status(calls);
}
