/* Finding a kernel, and mapping its signature to the arguments that the generator gave it. */
#include "backend.h"

#include <inttypes.h>
#include <math.h>

enum {
    RESULT_PLACES = 3,
    MAX_ARGUMENTS_EACH = 2 * RESULT_PLACES + 1,
    BEST_GROUP_SIZE = 256,
    MAX_REDUCING_GROUP_SIZE = 256, /* unless it declares a size; dialect/tn_fold.h relies on it */
    GROUPS_PER_UNIT = 8
};

static void add_argument(tenon_backend_kernel *kernel, argument one)
{
    kernel->arguments[kernel->argument_count++] = one;
}

static void plan_arguments(tenon_backend_kernel *kernel, const tenon_kernel_signature *signature)
{
    uint32_t place = 0;
    for (uint32_t i = 0; i < signature->parameter_count; ++i) {
        const tenon_parameter parameter = signature->parameters[i];
        const uint32_t places = parameter.kind == TENON_PARAMETER_RESULT    ? RESULT_PLACES
                                : parameter.kind == TENON_PARAMETER_POINTER ? 1
                                                                            : 0;
        for (const uint32_t end = place + places; place < end; ++place) {
            add_argument(kernel, (argument){ARGUMENT_BASE, place, sizeof(cl_mem), false, 0});
            add_argument(kernel, (argument){ARGUMENT_OFFSET, place, sizeof(cl_ulong), false, 0});
        }
        /* What follows the places is a value: the whole parameter, or a result's ticket. */
        const uint32_t skipped = places * (uint32_t)sizeof(void *);
        if (parameter.size_bytes > skipped)
            add_argument(kernel, (argument){ARGUMENT_VALUE, parameter.offset_bytes + skipped,
                                            parameter.size_bytes - skipped, false, 0});
    }
    kernel->reduces = signature->result_count > 0;
    if (kernel->reduces)
        add_argument(kernel, (argument){ARGUMENT_PARTS, 0, sizeof(cl_uint), false, 0});
    if (TENON_HAS(tenon_kernel_signature, signature, has_dynamic_shared) &&
        signature->has_dynamic_shared)
        add_argument(kernel, (argument){ARGUMENT_SHARED, 0, 0, false, 0});
}

/* PoCL's threads are made with the default attributes. */
static size_t default_stack_bytes(void)
{
    pthread_attr_t attributes;
    size_t bytes = 0;
    (void)pthread_attr_init(&attributes);
    (void)pthread_attr_getstacksize(&attributes, &bytes);
    (void)pthread_attr_destroy(&attributes);
    return bytes;
}

/* Lowers the size of a group until its items' private memory fills at most half of a thread's
 * stack. The rest is for what the estimate leaves out. */
static tenon_status fit_group_to_stack(const tenon_backend_image *image, const char *symbol,
                                       size_t *group_size)
{
    const double item_bytes = private_memory_bytes(image->private_memory, symbol);
    const double stack_bytes = (double)default_stack_bytes();
    if (item_bytes > 0.9 * stack_bytes)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "%s needs %.0f bytes of private memory, and PoCL's threads have a stack "
                          "of %.0f\nkeep large arrays in a buffer, or raise \"ulimit -s\"",
                          symbol, item_bytes, stack_bytes);
    const size_t before = *group_size;
    while (*group_size > 1 &&
           (isnan(item_bytes) || item_bytes * (double)*group_size > stack_bytes / 2))
        *group_size /= 2;
    if (*group_size < before)
        tenon_log("opencl: the private arrays of %s limit its groups to %zu", symbol, *group_size);
    return TENON_OK;
}

/* NVIDIA's driver reports a limit of 256 for every kernel, so the size that one was compiled for
 * counts for more. */
static tenon_status fit_declared_size(cl_kernel handle, const device_facts *facts, size_t declared,
                                      size_t *group_size)
{
    size_t compiled[3] = {0};
    driver_calls calls = {0};
    if (declared > *group_size)
        CALL(calls, clGetKernelWorkGroupInfo, handle, facts->handle,
             CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof compiled, compiled, NULL);
    if (declared <= *group_size || declared == compiled[0])
        *group_size = declared;
    return calls_status(calls);
}

static tenon_status read_limits(tenon_backend_kernel *kernel, const tenon_backend_image *image,
                                const tenon_kernel_signature *signature,
                                tenon_kernel_limits *limits)
{
    const char *symbol = signature->symbol;
    const device_facts *facts = image->device->facts;
    cl_uint arguments = 0;
    size_t group_size = 0;
    cl_ulong shared_bytes = 0;
    driver_calls calls = {0};
    CALL(calls, clGetKernelInfo, kernel->handle, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments,
         NULL);
    CALL(calls, clGetKernelWorkGroupInfo, kernel->handle, facts->handle, CL_KERNEL_WORK_GROUP_SIZE,
         sizeof group_size, &group_size, NULL);
    CALL(calls, clGetKernelWorkGroupInfo, kernel->handle, facts->handle, CL_KERNEL_LOCAL_MEM_SIZE,
         sizeof shared_bytes, &shared_bytes, NULL);
    if (calls.result)
        return calls_fail(calls);
    if (arguments != kernel->argument_count)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN,
                          "%s takes %u arguments in the image, but its signature needs %u", symbol,
                          arguments, kernel->argument_count);
    /* Mesa 22's rusticl counts each shared array twice. On a processor that costs only heap. */
    if (facts->is_rusticl && facts->kind == TENON_DEVICE_CPU)
        shared_bytes /= 2;
    if (shared_bytes > facts->shared_bytes)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "%s needs %" PRIu64 " bytes of shared memory, and %s has %" PRIu64,
                          symbol, (uint64_t)shared_bytes, facts->name,
                          (uint64_t)facts->shared_bytes);
    kernel->static_shared_bytes = shared_bytes;

    if (TENON_HAS(tenon_kernel_signature, signature, group_size) && signature->group_size > 0)
        TENON_TRY(fit_declared_size(kernel->handle, facts, signature->group_size, &group_size));
    else if (kernel->reduces && group_size > MAX_REDUCING_GROUP_SIZE)
        group_size = MAX_REDUCING_GROUP_SIZE;
    if (group_size > facts->max_group_size)
        group_size = facts->max_group_size;
    if (image->private_memory)
        TENON_TRY(fit_group_to_stack(image, symbol, &group_size));
    limits->max_group_size = (uint32_t)group_size;
    limits->best_group_size = group_size < BEST_GROUP_SIZE ? (uint32_t)group_size : BEST_GROUP_SIZE;
    kernel->best_group_size = limits->best_group_size;
    limits->resident_groups = facts->compute_units * GROUPS_PER_UNIT;
    /* Drivers count threads in 32 bits, some with a sign. The loops stride past the rest. */
    limits->max_groups = limits->max_threads = INT32_MAX;
    return TENON_OK;
}

static bool was_omitted(const tenon_backend_image *image, const char *symbol)
{
    static const char mark[] = "tn_omitted_";
    const size_t length = strlen(symbol);
    for (const char *at = image->source; (at = strstr(at, mark));) {
        at += sizeof mark - 1;
        if (strncmp(at, symbol, length) == 0 && at[length] == ';')
            return true;
    }
    return false;
}

static tenon_status refuse_double(const tenon_backend_image *image, const char *symbol)
{
    const device_facts *facts = image->device->facts;
    if (facts->tag.has_fp64)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "%s uses double precision, and the plugin has no image with it\n"
                          "  rebuild with the tag cl1.2:fp64+",
                          symbol);
    return TENON_FAIL(TENON_ERROR_UNSUPPORTED, "%s uses double precision, which %s lacks", symbol,
                      facts->name);
}

tenon_status kernel_find(tenon_backend_image *image, const tenon_kernel_signature *signature,
                         tenon_kernel_limits *limits, tenon_backend_kernel **kernel)
{
    if (was_omitted(image, signature->symbol))
        return refuse_double(image, signature->symbol);

    const size_t most = (size_t)signature->parameter_count * MAX_ARGUMENTS_EACH + 2;
    tenon_backend_kernel *made = calloc(1, sizeof *made + most * sizeof(argument));
    if (!made)
        return TENON_FAIL_TO_ALLOCATE("a kernel");
    (void)pthread_mutex_init(&made->lock, NULL);
    plan_arguments(made, signature);

    driver_calls calls = {0};
    MAKE(calls, made->handle, clCreateKernel, image->program, signature->symbol);
    const tenon_status status =
        calls.result ? calls_fail(calls) : read_limits(made, image, signature, limits);
    if (status)
        kernel_release(made);
    else
        *kernel = made;
    return status;
}

void kernel_release(tenon_backend_kernel *kernel)
{
    if (kernel->handle)
        RELEASE_OBJECT(clReleaseKernel, kernel->handle);
    (void)pthread_mutex_destroy(&kernel->lock);
    free(kernel);
}
