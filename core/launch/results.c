#include "launch/results.h"

#include "base/clock.h"
#include "base/fp_modes.h"
#include "submit/submit.h"
#include "submit/sync.h"

#include <stdlib.h>
#include <string.h>

/* The mailboxes, room for the host's copy of the counts of messages, and the cells of the receipts.
 */
#define COUNTS_OFFSET ((RESULTS_ASSERT_COLUMN + 1) * sizeof(struct mailbox))
#define CELLS_OFFSET (COUNTS_OFFSET + sizeof(struct message_counts))
#define MAILBOXES_BYTES (CELLS_OFFSET + RECEIPT_CELLS * sizeof(uint64_t))

/* Polling a pinned mailbox sees a result sooner than the driver's wait returns. After this long the
 * host waits in the driver instead: the gain no longer matters, and a kernel that has faulted would
 * never write its receipt. */
enum {
    POLL_NANOSECONDS = 2000000,
    POLLS_BETWEEN_CLOCKS = 256
};

/* Moves the mailboxes to pinned host memory, if the backend has some that kernels can write. */
static tenon_status pin_mailboxes(struct stream *stream)
{
    const tenon_backend *backend = stream->backend;
    void *host = NULL;
    void *base = NULL;
    if (!backend->host_allocate)
        return TENON_OK;
    TRY(CALL_BACKEND(
        backend->host_allocate(stream->physical->native, MAILBOXES_BYTES, &host, &base)));
    if (!base) {
        CALL_BACKEND(backend->host_release(stream->physical->native, host));
        return TENON_OK;
    }
    memset(host, 0, MAILBOXES_BYTES);
    stream->results.pinned = host;
    stream->results.mailboxes = (tenon_memory){base, 0};
    return TENON_OK;
}

static tenon_status clear(struct stream *stream, tenon_memory device, uint64_t bytes)
{
    static uint8_t zeros[TN_SCRATCH_ROW + MAILBOXES_BYTES];
    return submit_command(
        stream, &(struct command){COMMAND_WRITE_RESULTS, .results = {device, zeros, bytes}});
}

static tenon_status create_receipts(struct results *results)
{
    struct receipts *self = &results->receipts;
    self->memory = results->mailboxes;
    self->memory.offset_bytes += CELLS_OFFSET;
    /* Unless they are pinned, the host's copy of the cells follows the ring. */
    self->owed = malloc(RECEIPT_CELLS * (sizeof *self->owed + sizeof *self->cells));
    if (!self->owed)
        return FAIL_NO_MEMORY();
    self->cells = results->pinned ? (void *)((char *)results->pinned + CELLS_OFFSET)
                                  : (void *)(self->owed + RECEIPT_CELLS);
    return TENON_OK;
}

tenon_status results_create(struct stream *stream)
{
    struct results *self = &stream->results;
    void *scratch = NULL;
    TRY(pool_allocate_raw(stream->physical, "a stream's scratch memory",
                          RESULTS_SCRATCH_BYTES + MAILBOXES_BYTES, &scratch));
    self->scratch = scratch;
    self->mailboxes = (tenon_memory){scratch, RESULTS_SCRATCH_BYTES};
    TRY(pin_mailboxes(stream));
    TRY(create_receipts(self));
    /* A driver may make the host wait for a download to memory that is not pinned. */
    stream->messages.counts =
        self->pinned ? (void *)((char *)self->pinned + COUNTS_OFFSET) : &stream->messages.unpinned;
    self->assert_mailbox = self->pinned ? &self->pinned[RESULTS_ASSERT_COLUMN] : &self->assert_copy;
    if (!self->pinned)
        TRY(clear(stream, self->mailboxes, MAILBOXES_BYTES));
    return clear(stream, results_scratch(self, 0), (uint64_t)TN_SCRATCH_ROW);
}

void results_destroy(struct stream *stream)
{
    struct results *self = &stream->results;
    free(self->receipts.owed);
    if (stream->messages.base)
        CALL_BACKEND(
            stream->backend->memory_release(stream->physical->native, stream->messages.base));
    if (self->pinned)
        CALL_BACKEND(stream->backend->host_release(stream->physical->native, self->pinned));
    if (self->scratch)
        CALL_BACKEND(stream->backend->memory_release(stream->physical->native, self->scratch));
}

/* The first result that has not arrived, or null. */
static const struct host_result *find_missing(const struct bound_launch *launch,
                                              const struct mailbox *boxes, uint64_t ticket)
{
    for (uint32_t i = 0; i < launch->host_result_count; ++i) {
        const struct host_result *result = &launch->host_results[i];
        if (atomic_load_explicit(&boxes[result->column].receipt, memory_order_acquire) != ticket)
            return result;
    }
    return NULL;
}

static tenon_status poll_mailboxes(struct stream *stream, const struct bound_launch *launch,
                                   uint64_t earlier_receipts)
{
    int64_t deadline = 0;
    /* Only a whole wait delivers messages. */
    const bool may_poll = !stream->sync_each_launch && !stream->messages.base;
    for (unsigned polls = 1; may_poll; ++polls) {
        if (!find_missing(launch, stream->results.pinned, stream->results.tickets))
            return stream_check_progress(stream, earlier_receipts);
        if (polls % POLLS_BETWEEN_CLOCKS != 0)
            continue;
        const int64_t now = clock_nanoseconds();
        deadline = deadline ? deadline : now + POLL_NANOSECONDS;
        if (now > deadline)
            break;
    }
    return stream_sync(stream);
}

static tenon_status download_mailboxes(struct stream *stream, uint32_t columns,
                                       struct mailbox *boxes)
{
    const struct command download = {
        COMMAND_READ_RESULTS,
        .results = {stream->results.mailboxes, boxes, columns * sizeof *boxes}};
    TRY(submit_command(stream, &download));
    return stream_sync(stream);
}

static tenon_status launch_locked(struct stream *stream, struct bound_launch *launch)
{
    struct mailbox downloaded[TN_MAX_RESULTS];
    struct results *self = &stream->results;
    const struct mailbox *boxes = self->pinned ? self->pinned : downloaded;
    const struct host_result *end = launch->host_results + launch->host_result_count;
    const uint64_t ticket = ++self->tickets;
    for (const struct host_result *each = launch->host_results; each < end; ++each)
        memcpy(launch->block + each->parameter->layout.offset_bytes + RESULT_TICKET_OFFSET, &ticket,
               sizeof ticket);

    TRY(stream_fetch_receipts(stream));
    const uint64_t earlier_receipts = self->receipts.ready;
    TRY(submit_command(stream, &(struct command){COMMAND_LAUNCH, .launch = launch}));
    TRY(self->pinned ? poll_mailboxes(stream, launch, earlier_receipts)
                     : download_mailboxes(stream, launch->result_count, downloaded));
    const struct host_result *missing = find_missing(launch, boxes, ticket);
    if (missing) {
        tenon_error_set("the kernel ended without setting this result; every thread must reach "
                        "its reduction");
        return bind_refuse(launch->kernel, missing->parameter);
    }
    for (const struct host_result *each = launch->host_results; each < end; ++each)
        memcpy(each->place, boxes[each->column].value, tenon_type_size(each->parameter->type));
    return TENON_OK;
}

tenon_status results_launch(struct stream *stream, struct bound_launch *launch)
{
    lock_take(&stream->results.lock);
    const tenon_status status = launch_locked(stream, launch);
    lock_give(&stream->results.lock);
    return status;
}
