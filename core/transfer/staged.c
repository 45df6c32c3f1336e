/* The staged route of a transfer. With n workers, each takes every n-th chunk, and so has slots of
 * the ring to itself. It fills or empties one slot while the device works on another, and never
 * waits for another worker. */
#include "submit/submit.h"
#include "submit/sync.h"
#include "transfer/chunks.h"
#include "transfer/host_transfer.h"
#include "transfer/nontemporal.h"
#include "transfer/staging.h"

#include <tenon/internal/workers.h>

enum {
    LEAST_RUN_BYTES = 4096,
    /* The device gets a shorter upload sooner from the host's cache. */
    LEAST_NONTEMPORAL_BYTES = 32 << 10,
    /* A smaller share does not repay the cost of starting a thread. */
    BYTES_A_THREAD = 2 << 20
};

_Static_assert(STAGING_SLOTS % (2 * TENON_WORKERS_MAX_) == 0, "each worker has two slots or more");

struct job {
    const struct host_transfer *transfer;
    struct chunks chunks;
    struct staging_span span;
    struct region scratch;
    struct lock scratch_lock; /* keeps a chunk's transfer and its kernel together in the stream */
    int threads;
};

/* Enqueues the copy of a chunk between its slot and the device. */
static tenon_status enqueue(struct job *job, int64_t index, const struct walk *chunk)
{
    struct stream *on = job->transfer->stream;
    struct staging_slot *slot = staging_slot(on, job->span, index);
    const struct walk packed = walk_packed(chunk, job->transfer->host_side, job->span.offset_bytes);
    slot->is_busy = true;
    slot->is_marked = false;
    lock_take(&job->scratch_lock);
    const tenon_status status =
        host_transfer_enqueue(job->transfer, &packed, slot->host, &job->scratch);
    lock_give(&job->scratch_lock);
    /* A transfer of one chunk records no event, since the next transfer may add to the same
     * slot. */
    return status == TENON_OK && job->chunks.count > 1 ? staging_mark(on, slot) : status;
}

/* For a copy between devices: downloads a chunk from the source device into a slot. */
static tenon_status fetch_remote(const struct host_transfer *transfer, const struct walk *chunk,
                                 char *to)
{
    struct command command = {COMMAND_DOWNLOAD, .move = {.from = transfer->remote, .host = to}};
    command.move.from.offset_bytes += (uint64_t)chunk->start[WALK_FROM];
    command.move.from.bytes = (uint64_t)walk_bytes(chunk);
    TRY(submit_command(transfer->remote_stream, &command));
    return stream_sync(transfer->remote_stream);
}

static void copy_on_host(const struct job *job, const struct walk *chunk, char *to,
                         const char *from)
{
    const walk_side host = job->transfer->host_side;
    struct walk walk = walk_packed(chunk, walk_other(host), job->span.offset_bytes);
    walk_simplify(&walk, host);
    const int64_t run_bytes = walk.axes[0].extent;
    /* The ring is larger than the caches, so an upload's slot is seldom in them. */
    if (host == WALK_FROM && walk.rank == 1 && run_bytes >= LEAST_NONTEMPORAL_BYTES)
        copy_nontemporal(to + walk.start[WALK_TO], from + walk.start[WALK_FROM], (size_t)run_bytes);
    else
        walk_copy(&walk, to, from);
}

static tenon_status upload_share(void *context, int worker)
{
    struct job *job = context;
    const struct host_transfer *transfer = job->transfer;
    for (int64_t i = worker; i < job->chunks.count; i += job->threads) {
        const struct walk chunk = chunks_at(&job->chunks, i);
        struct staging_slot *slot = staging_slot(transfer->stream, job->span, i);
        if (job->span.offset_bytes == 0)
            TRY(staging_await(transfer->stream, slot));
        if (transfer->remote_stream)
            TRY(fetch_remote(transfer, &chunk, slot->host + job->span.offset_bytes));
        else
            copy_on_host(job, &chunk, slot->host, transfer->host);
        TRY(enqueue(job, i, &chunk));
    }
    return TENON_OK;
}

static tenon_status enqueue_download(struct job *job, int64_t index)
{
    if (index >= job->chunks.count)
        return TENON_OK;
    const struct walk chunk = chunks_at(&job->chunks, index);
    return enqueue(job, index, &chunk);
}

static tenon_status download_share(void *context, int worker)
{
    struct job *job = context;
    TRY(enqueue_download(job, worker));
    for (int64_t i = worker; i < job->chunks.count; i += job->threads) {
        const struct walk chunk = chunks_at(&job->chunks, i);
        struct staging_slot *slot = staging_slot(job->transfer->stream, job->span, i);
        TRY(enqueue_download(job, i + job->threads));
        TRY(staging_await(job->transfer->stream, slot));
        copy_on_host(job, &chunk, job->transfer->host, slot->host);
    }
    return TENON_OK;
}

tenon_status host_transfer_staged(const struct host_transfer *transfer)
{
    struct stream *on = transfer->stream;
    struct job job = {.transfer = transfer,
                      .chunks = chunks_cut(&transfer->walk, transfer->host_side,
                                           on->staging.slot_bytes, LEAST_RUN_BYTES)};
    const int64_t wanted = walk_bytes(&transfer->walk) / BYTES_A_THREAD;
    job.threads = transfer->remote_stream
                      ? 1
                      : tenon_workers_count_(wanted < job.chunks.count ? wanted : job.chunks.count);
    TRY(staging_enter(on, job.chunks.count, job.chunks.largest_bytes, &job.span));
    tenon_status status =
        host_transfer_allocate_scratch(transfer, job.chunks.largest_bytes, &job.scratch);
    if (status == TENON_OK)
        status = tenon_workers_run_(
            job.threads, transfer->host_side == WALK_FROM ? upload_share : download_share, &job);
    host_transfer_free_scratch(transfer, &job.scratch);
    staging_leave(on, status);
    return status;
}
