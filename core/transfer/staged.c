/* Transfers through the staging ring. Each thread has every n-th chunk, and so slots of its own: it
 * fills or empties one while the device works on another, and the threads never wait for each
 * other. */
#include "device/command.h"
#include "device/stream.h"
#include "transfer/chunks.h"
#include "transfer/crew.h"
#include "transfer/crossing.h"

enum {
    LEAST_RUN_BYTES = 4096,
    /* Less does not repay starting a thread. */
    BYTES_A_THREAD = 2 << 20
};

_Static_assert(STAGING_SLOTS % (2 * CREW_MOST) == 0, "each thread has two slots or more");

struct job {
    const struct crossing *crossing;
    struct chunks chunks;
    struct room room;
    struct region scratch;
    struct lock scratch_lock; /* keeps a chunk's transfer and its kernel together in the stream */
    int threads;
};

/* Enqueues the way of a chunk between its slot and the device. */
static tenon_status enqueue(struct job *job, int64_t index, const struct walk *chunk)
{
    struct stream *on = job->crossing->stream;
    struct slot *slot = staging_slot(on, job->room, index);
    const struct walk packed = walk_packed(chunk, job->crossing->host_side, job->room.offset_bytes);
    slot->is_busy = true;
    slot->is_marked = false;
    lock_take(&job->scratch_lock);
    const tenon_status status = crossing_enqueue(job->crossing, &packed, slot->host, &job->scratch);
    lock_give(&job->scratch_lock);
    /* A single chunk leaves its slot open for the next, and saves an event. */
    return status == TENON_OK && job->chunks.count > 1 ? staging_mark(on, slot) : status;
}

static tenon_status fetch_remote(const struct crossing *crossing, const struct walk *chunk,
                                 char *to)
{
    struct command command = {COMMAND_DOWNLOAD, .move = {.from = crossing->remote, .host = to}};
    command.move.from.offset_bytes += (uint64_t)chunk->start[WALK_FROM];
    command.move.from.bytes = (uint64_t)walk_bytes(chunk);
    TRY(command_submit(crossing->remote_stream, &command));
    return stream_sync(crossing->remote_stream);
}

static void copy_on_host(const struct job *job, const struct walk *chunk, char *to,
                         const char *from)
{
    const walk_side host = job->crossing->host_side;
    struct walk walk = walk_packed(chunk, walk_other(host), job->room.offset_bytes);
    walk_simplify(&walk, host);
    walk_copy(&walk, to, from);
}

static tenon_status upload_share(void *context, int member)
{
    struct job *job = context;
    const struct crossing *crossing = job->crossing;
    for (int64_t i = member; i < job->chunks.count; i += job->threads) {
        const struct walk chunk = chunks_at(&job->chunks, i);
        struct slot *slot = staging_slot(crossing->stream, job->room, i);
        if (job->room.offset_bytes == 0)
            TRY(staging_await(crossing->stream, slot));
        if (crossing->remote_stream)
            TRY(fetch_remote(crossing, &chunk, slot->host + job->room.offset_bytes));
        else
            copy_on_host(job, &chunk, slot->host, crossing->host);
        TRY(enqueue(job, i, &chunk));
    }
    return TENON_OK;
}

static tenon_status request(struct job *job, int64_t index)
{
    if (index >= job->chunks.count)
        return TENON_OK;
    const struct walk chunk = chunks_at(&job->chunks, index);
    return enqueue(job, index, &chunk);
}

static tenon_status download_share(void *context, int member)
{
    struct job *job = context;
    TRY(request(job, member));
    for (int64_t i = member; i < job->chunks.count; i += job->threads) {
        const struct walk chunk = chunks_at(&job->chunks, i);
        struct slot *slot = staging_slot(job->crossing->stream, job->room, i);
        TRY(request(job, i + job->threads));
        TRY(staging_await(job->crossing->stream, slot));
        copy_on_host(job, &chunk, job->crossing->host, slot->host);
    }
    return TENON_OK;
}

tenon_status crossing_staged(const struct crossing *crossing)
{
    struct stream *on = crossing->stream;
    struct job job = {.crossing = crossing,
                      .chunks = chunks_cut(&crossing->walk, crossing->host_side,
                                           on->staging.slot_bytes, LEAST_RUN_BYTES)};
    const int64_t wanted = walk_bytes(&crossing->walk) / BYTES_A_THREAD;
    job.threads = crossing->remote_stream
                      ? 1
                      : crew_size(wanted < job.chunks.count ? wanted : job.chunks.count);
    TRY(staging_enter(on, job.chunks.count, job.chunks.largest_bytes, &job.room));
    tenon_status status = crossing_take_scratch(crossing, job.chunks.largest_bytes, &job.scratch);
    if (status == TENON_OK)
        status = crew_run(job.threads,
                          crossing->host_side == WALK_FROM ? upload_share : download_share, &job);
    crossing_drop_scratch(crossing, &job.scratch);
    staging_leave(on, status);
    return status;
}
