/* Launching. The cpu backend's launch provides the stack and the floating-point modes, and is given
 * an entry that runs the whole kernel under the checks. */
#include "../cpu/parts.h"
#include "access.h"
#include "arena.h"
#include "history.h"
#include "loops.h"
#include "objects.h"
#include "private.h"
#include "races.h"

#include <tenon/kernel/types.h>

enum {
    /* Unoptimised kernels have large frames, and libdw runs on top of them. */
    EXTRA_STACK_BYTES = 1 << 20
};

typedef struct checked_launch_call {
    checked_stream *stream;
    const checked_kernel *kernel;
    tenon_range range;
    uint8_t *block;
    tenon_status *status;
} checked_launch_call;

/* A reduction is cut into parts, since one running sum would be less accurate than any device's.
 * Gives whether the kernel made an atomic add outside its loops. */
static bool run_parts(const checked_launch_call *call)
{
    if (call->kernel->signature->result_count == 0)
        return access_run_kernel(call->kernel, call->block, (tn_share){.end = TN_WHOLE});
    const uint32_t parts = call->range.count > 1 ? (uint32_t)cpu_reduction_parts(call->range) : 1;
    bool has_added = false;
    for (uint32_t part = 0; part < parts; ++part) {
        const tn_share share = {cpu_fraction_at(part, parts), cpu_fraction_at(part + 1, parts),
                                part, parts};
        has_added |= access_run_kernel(call->kernel, call->block, share);
    }
    (void)access_run_kernel(call->kernel, call->block, (tn_share){0, 0, parts, parts});
    return has_added;
}

static void run(void *argument)
{
    const checked_launch_call *call = argument;
    history_begin(call->stream, (operation){.kernel = call->kernel});
    objects_bind(call->kernel, call->stream, call->block);
    /* What the kernel added outside its loops may have been a thread's part of a sum. A thread with
     * no visits tells: it must add nothing. */
    if (run_parts(call))
        (void)access_run_kernel(call->kernel, call->block, (tn_share){.parts = 1});
}

/* A failed assertion ends visits early, and later kernels then miss what those would have written.
 * So it is the cause of a fault that follows it, and the better report. */
static void prefer_assertion(const uint32_t *messages)
{
    if (messages && messages[TN_MESSAGES_FAILED_])
        tenon_error_set("%.*s", TN_MESSAGES_TEXT_BYTES_,
                        (const char *)messages + TN_MESSAGES_ASSERTION_ * sizeof(uint64_t));
}

static void enter(const void *argument, const tn_share *share)
{
    (void)share;
    checked_launch_call call = *(const checked_launch_call *)argument;
    sanitizer_lock();
    *call.status = sanitizer_try(run, &call);
    if (*call.status == TENON_ERROR_DEVICE_FAULT)
        prefer_assertion(call.stream->messages);
    races_end();
    history_end();
    loops_finish();
    objects_release();
    private_finish();
    arena_clear();
    sanitizer_unlock();
}

tenon_status checked_launch(tenon_backend_stream *stream, tenon_backend_kernel *kernel,
                            const tenon_launch_info *info)
{
    const checked_kernel *self = (const checked_kernel *)kernel;
    uint8_t *block = malloc(self->signature->block_bytes + 1);
    tenon_status status = TENON_OK;
    const checked_launch_call call = {(checked_stream *)stream, self, info->range, block, &status};
    tenon_backend_kernel checks = {.entry = enter,
                                   .stack_bytes = self->plain->stack_bytes + EXTRA_STACK_BYTES};
    const tenon_launch_info once = {
        .size_bytes = sizeof once, .range = tenon_items(1), .block = &call};
    tenon_status launched = TENON_OK;
    if (block) {
        memcpy(block, info->block, self->signature->block_bytes);
        launched = launch(stream, &checks, &once);
    } else {
        launched = TENON_FAIL_TO_ALLOCATE("a launch");
    }
    call.stream->operand_count = 0;
    free(block);
    return launched == TENON_OK ? status : launched;
}
