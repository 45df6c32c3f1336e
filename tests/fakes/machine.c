/* The fake machine's GPUs, its threads' contexts, and the failures that a test asks for. */
#include "model.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 8
};

fake_machine machine;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *present_call = "the test";
static _Thread_local int stack[MAX_DEPTH], depth;

fake_machine *fake_state(void)
{
    return &machine;
}

void fake_reset(const char *archs)
{
    for (int gpu = 0; gpu < FAKE_MAX_GPUS; ++gpu)
        objects_destroy_on(gpu);
    memset(&machine, 0, sizeof machine);
    machine.max_group_size = 1024;
    depth = 0;
    while (*archs && machine.gpu_count < FAKE_MAX_GPUS) {
        fake_gpu *gpu = &machine.gpus[machine.gpu_count++];
        const size_t length = strcspn(archs, ",");
        (void)snprintf(gpu->arch, sizeof gpu->arch, "%.*s", (int)length, archs);
        gpu->memory_bytes = (uint64_t)1 << 30;
        archs += length + (archs[length] == ',');
    }
}

__attribute__((constructor)) static void read_environment(void)
{
    const char *archs = getenv(vendor_gpus_variable);
    const char *result = getenv(vendor_init_variable);
    fake_reset(archs ? archs : vendor_default_gpus);
    machine.init_result = result ? (int)strtol(result, NULL, 10) : 0;
}

int fake_live_count(void)
{
    int count = 0;
    for (int gpu = 0; gpu < machine.gpu_count; ++gpu) {
        count += machine.gpus[gpu].retains;
        for (int kind = 0; kind < FAKE_KINDS; ++kind)
            count += machine.gpus[gpu].live[kind];
    }
    return count;
}

int fake_current(void)
{
    return depth ? stack[depth - 1] : FAKE_NO_GPU;
}

void fake_set_current(int gpu)
{
    stack[0] = gpu;
    depth = gpu != FAKE_NO_GPU;
}

int call_begin(const char *name)
{
    (void)pthread_mutex_lock(&lock);
    present_call = name;
    const volatile float one = 1;
    if (one + 0x1p-30F != 1)
        (void)misuse(0, "it was called while the thread rounds upward");
    if (machine.exiting)
        return FAKE_EXITING;
    if (++machine.calls != machine.failing_call)
        return 0;
    machine.failed_call = name;
    return FAKE_UNKNOWN;
}

int call_end(int result, int later)
{
    (void)pthread_mutex_unlock(&lock);
    return result ? result : later;
}

int misuse(int result, const char *what)
{
    if (machine.misuses++ == 0)
        (void)snprintf(machine.first_misuse, sizeof machine.first_misuse, "%s: %s", present_call,
                       what);
    return result;
}

int need_gpu(void)
{
    return depth ? machine.gpus[fake_current()].fault
                 : misuse(FAKE_WRONG_CONTEXT, "no GPU is current");
}

int check_gpu(int gpu)
{
    return gpu >= 0 && gpu < machine.gpu_count ? 0 : FAKE_INVALID_DEVICE;
}

int initialise(void)
{
    if (machine.init_result)
        return machine.init_result;
    return machine.gpu_count ? 0 : FAKE_NO_DEVICE;
}

int context_push(int gpu)
{
    if (depth == MAX_DEPTH)
        return misuse(FAKE_WRONG_CONTEXT, "contexts are pushed and never popped");
    stack[depth++] = gpu;
    return 0;
}

int context_pop(int *gpu)
{
    return depth ? give(gpu, stack[--depth]) : misuse(FAKE_WRONG_CONTEXT, "no context to pop");
}

void describe(int gpu, char *name, size_t name_bytes, char uuid[16])
{
    if (name)
        (void)snprintf(name, name_bytes, "Fake GPU %d", gpu);
    if (uuid)
        memset(uuid, machine.hidden_gpus + gpu + 1, 16);
}

const char *result_name(int result)
{
    switch (result) {
    case FAKE_OUT_OF_MEMORY:
        return "OUT_OF_MEMORY";
    case FAKE_ILLEGAL_ADDRESS:
        return "ILLEGAL_ADDRESS";
    case FAKE_VERSION_MISMATCH:
        return "SYSTEM_DRIVER_MISMATCH";
    default:
        return "FAKE_ERROR";
    }
}
