/* What is made on the fake machine's GPUs, and the rules for using it. */
#include "model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fake_object *objects;

int object_create(fake_kind kind, uint64_t bytes, void *handle)
{
    fake_gpu *gpu = &machine.gpus[fake_current()];
    const bool memory = kind == FAKE_MEMORY || kind == FAKE_PINNED || kind == FAKE_GRAPH;
    if (memory && bytes == 0)
        return misuse(FAKE_INVALID_VALUE, "no bytes are asked for");
    if (bytes > gpu->memory_bytes - (kind == FAKE_MEMORY ? gpu->used_bytes : 0))
        return FAKE_OUT_OF_MEMORY;

    fake_object *object = malloc(sizeof *object);
    if (!object)
        return FAKE_OUT_OF_MEMORY;
    *object = (fake_object){objects, kind, fake_current(), object, .bytes = bytes};
    if (memory && posix_memalign(&object->handle, 256, bytes) != 0) {
        free(object);
        return FAKE_OUT_OF_MEMORY;
    }
    /* No kernel runs, and so none clears the counters that sign_receipts adds to. */
    if (kind == FAKE_MEMORY)
        memset(object->handle, 0, bytes);
    objects = object;
    gpu->used_bytes += kind == FAKE_MEMORY ? bytes : 0;
    ++gpu->live[kind];
    ++gpu->created;
    memcpy(handle, &object->handle, sizeof object->handle);
    return 0;
}

/* Frees `target` and its functions or, if it is null, all that is on the GPU. */
static void discard(int gpu, const fake_object *target)
{
    fake_object *doomed = NULL;
    for (fake_object **link = &objects; *link;) {
        fake_object *object = *link;
        if (target ? object == target || object->module == target : object->gpu == gpu) {
            *link = object->next;
            object->next = doomed;
            doomed = object;
        } else {
            link = &object->next;
        }
    }
    while (doomed) {
        fake_object *object = doomed;
        doomed = object->next;
        --machine.gpus[gpu].live[object->kind];
        machine.gpus[gpu].used_bytes -= object->kind == FAKE_MEMORY ? object->bytes : 0;
        if (object->handle != object && object->kind != FAKE_REGISTERED)
            free(object->handle);
        free(object);
    }
}

void objects_destroy_on(int gpu)
{
    discard(gpu, NULL);
}

fake_object *object_find(fake_kind kind, const void *handle)
{
    for (fake_object *object = objects; object; object = object->next) {
        if (object->kind == kind && object->handle == handle && object->gpu == fake_current())
            return object;
    }
    (void)misuse(0, "the handle is not alive on the current GPU");
    return NULL;
}

int object_check(fake_kind kind, const void *handle)
{
    if (kind == FAKE_STREAM && !handle && machine.has_null_stream)
        return 0;
    return object_find(kind, handle) ? 0 : FAKE_INVALID_HANDLE;
}

int object_gpu(const void *handle)
{
    for (const fake_object *object = objects; object; object = object->next) {
        if (object->handle == handle)
            return object->gpu;
    }
    return FAKE_NO_GPU;
}

int object_destroy(fake_kind kind, const void *handle)
{
    const fake_object *object = object_find(kind, handle);
    if (!object)
        return FAKE_INVALID_HANDLE;
    discard(object->gpu, object);
    return need_gpu();
}

int memory_query(size_t *available, size_t *total)
{
    const fake_gpu *gpu = &machine.gpus[fake_current()];
    *available = gpu->memory_bytes - gpu->used_bytes;
    *total = gpu->memory_bytes;
    return 0;
}

const fake_object *memory_at(const void *address)
{
    const fake_object *object = objects;
    while (object && (uintptr_t)address - (uintptr_t)object->handle >= object->bytes)
        object = object->next;
    return object;
}

int memory_map(void *address, void *host)
{
    const fake_object *found = memory_at(host);
    memcpy(address, &host, sizeof host);
    return found && found->kind != FAKE_MEMORY ? 0 : misuse(FAKE_INVALID_VALUE, "it is not pinned");
}

int memory_register(void *host, size_t bytes)
{
    void *unused = NULL;
    if (memory_at(host))
        return misuse(FAKE_INVALID_VALUE, "the memory is pinned already");
    const int result = object_create(FAKE_REGISTERED, bytes, &unused);
    if (!result)
        objects->handle = host;
    return result;
}

static bool reachable(const void *address, size_t bytes)
{
    for (const fake_object *object = objects; object; object = object->next) {
        const uintptr_t offset = (uintptr_t)address - (uintptr_t)object->handle;
        if (object->gpu == fake_current() && offset < object->bytes &&
            bytes <= object->bytes - offset)
            return true;
    }
    return false;
}

int memory_copy(void *to, bool to_gpu, const void *from, bool from_gpu, size_t bytes,
                const void *stream)
{
    if ((to_gpu && !reachable(to, bytes)) || (from_gpu && !reachable(from, bytes)))
        return misuse(FAKE_INVALID_VALUE, "the range is not in one of the GPU's allocations");
    memcpy(to, from, bytes);
    return object_check(FAKE_STREAM, stream);
}

int stream_make(void *handle, bool non_blocking)
{
    if (!non_blocking)
        return misuse(FAKE_INVALID_VALUE, "the stream would wait for the default stream");
    return object_create(FAKE_STREAM, 0, handle);
}

int event_mark(const void *event, const void *stream)
{
    fake_object *found = object_find(FAKE_EVENT, event);
    if (!found)
        return FAKE_INVALID_HANDLE;
    found->recorded = true;
    return object_check(FAKE_STREAM, stream);
}

static int check_recorded(const void *event)
{
    const fake_object *found = object_find(FAKE_EVENT, event);
    return found && found->recorded ? 0 : misuse(FAKE_INVALID_HANDLE, "the event has no mark");
}

int event_follow(const void *stream, const void *event)
{
    return check_recorded(event) ? FAKE_INVALID_HANDLE : object_check(FAKE_STREAM, stream);
}

int event_interval(float *milliseconds, const void *start, const void *end)
{
    *milliseconds = 250;
    return check_recorded(start) ? FAKE_INVALID_HANDLE : check_recorded(end);
}

int module_load(void *handle, const void *image)
{
    const int result = object_create(FAKE_MODULE, 0, handle);
    if (!result)
        objects->image = image;
    return result;
}

int function_find(void *handle, const void *module, const char *symbol)
{
    const fake_object *owner = module;
    const int result = object_create(FAKE_FUNCTION, 0, handle);
    if (!result) {
        objects->module = owner;
        objects->image = owner->image;
        (void)snprintf(objects->symbol, sizeof objects->symbol, "%s", symbol);
    }
    return result;
}

int function_private_bytes(int *bytes, const void *function)
{
    const fake_object *found = function;
    const int result = object_check(FAKE_FUNCTION, function);
    if (!result)
        *bytes = machine.private_bytes[strstr(found->symbol, "tn_variant_") != NULL];
    return result;
}

int function_occupancy(int *groups, const void *function, int group_size)
{
    if (group_size < 1)
        return misuse(FAKE_INVALID_VALUE, "the group is empty");
    *groups = FAKE_THREADS_PER_MULTIPROCESSOR / group_size;
    return object_check(FAKE_FUNCTION, function);
}

/* No kernel runs, so this does its part for each result in a buffer. Such a result shows among the
 * arguments as a pointer to its receipt, followed by a ticket with the top bit set. */
static void sign_receipts(const fake_launch *launch)
{
    const uint64_t counted = (uint64_t)1 << 63;
    struct {
        uint64_t *receipt, ticket;
    } pair;
    for (size_t at = 0; at + sizeof pair <= launch->argument_bytes; at += sizeof(uint64_t)) {
        memcpy(&pair, launch->arguments + at, sizeof pair);
        if (pair.ticket >> 40 == counted >> 40 && memory_at(pair.receipt))
            *pair.receipt = pair.ticket == counted ? *pair.receipt + 1 : pair.ticket;
    }
}

int function_allow_shared(const void *function, int bytes)
{
    fake_object *found = object_find(FAKE_FUNCTION, function);
    if (!found)
        return FAKE_INVALID_HANDLE;
    if (bytes < 0 || bytes + machine.static_shared_bytes > FAKE_SHARED_BYTES)
        return misuse(FAKE_INVALID_VALUE, "the GPU lacks that much shared memory");
    return give(&found->dynamic_shared_bytes, bytes);
}

int function_launch(const void *function, uint32_t groups, uint32_t group_size,
                    uint32_t shared_bytes, const void *stream, void **buffer)
{
    const fake_object *found = object_find(FAKE_FUNCTION, function);
    if (!found || object_check(FAKE_STREAM, stream))
        return FAKE_INVALID_HANDLE;
    if (groups < 1 || groups > INT32_MAX || group_size < 1 ||
        group_size > (uint32_t)machine.max_group_size)
        return misuse(FAKE_INVALID_VALUE, "the geometry is outside the limits");
    if (shared_bytes > (uint32_t)found->dynamic_shared_bytes)
        return misuse(FAKE_INVALID_VALUE, "the kernel may not have that much shared memory");

    fake_launch *launch = &machine.launches[machine.launch_count++ % FAKE_KEPT_LAUNCHES];
    *launch = (fake_launch){.gpu = found->gpu,
                            .stream = stream,
                            .groups = groups,
                            .group_size = group_size,
                            .shared_bytes = shared_bytes};
    memcpy(launch->symbol, found->symbol, sizeof launch->symbol);
    if (buffer) {
        launch->argument_bytes = *(const size_t *)buffer[3];
        if (launch->argument_bytes > sizeof launch->arguments)
            return misuse(FAKE_INVALID_VALUE, "the arguments are too large");
        memcpy(launch->arguments, buffer[1], launch->argument_bytes);
    }
    if (!machine.leaves_results_unset)
        sign_receipts(launch);
    if (machine.on_launch)
        machine.on_launch(launch);
    return 0;
}
