#include "transfer/host_transfer.h"

#include "memory/wrap.h"
#include "submit/submit.h"
#include "submit/sync.h"
#include "transfer/chunks.h"
#include "transfer/overlap.h"
#include "transfer/pinned.h"
#include "transfer/tiles.h"

enum {
    /* Each contiguous run costs one call of the driver, so direct transfers keep their runs this
     * long. */
    LEAST_RUN_BYTES = 1 << 20
};

tenon_status host_transfer_allocate_scratch(const struct host_transfer *transfer, int64_t bytes,
                                            struct region *scratch)
{
    *scratch = (struct region){.bytes = (uint64_t)bytes};
    if (walk_is_dense(&transfer->walk, walk_other(transfer->host_side)))
        return TENON_OK;
    return pool_allocate(transfer->stream, "staging", scratch->bytes, &scratch->allocation);
}

void host_transfer_free_scratch(const struct host_transfer *transfer, const struct region *scratch)
{
    if (scratch->allocation)
        (void)pool_free(transfer->stream, scratch->allocation, scratch->allocation->handle);
}

static tenon_status enqueue_runs(const struct host_transfer *transfer, struct walk walk, char *host,
                                 const struct region *device)
{
    const walk_side side = transfer->host_side;
    struct command command = {side == WALK_FROM ? COMMAND_UPLOAD : COMMAND_DOWNLOAD, {NULL}};
    walk_simplify(&walk, side);
    int64_t index[WALK_MAX_RANK] = {0};
    int64_t offset[2] = {walk.start[WALK_TO], walk.start[WALK_FROM]};
    do {
        command.move.host = host + offset[side];
        command.move.to = command.move.from = (struct region){
            device->allocation, device->offset_bytes + (uint64_t)offset[walk_other(side)],
            (uint64_t)walk.axes[0].extent};
        TRY(submit_command(transfer->stream, &command));
    } while (walk_next(&walk, 1, index, offset));
    return TENON_OK;
}

tenon_status host_transfer_enqueue(const struct host_transfer *transfer, const struct walk *chunk,
                                   char *host, const struct region *scratch)
{
    if (!scratch->allocation)
        return enqueue_runs(transfer, *chunk, host, &transfer->device);
    const struct walk runs = walk_packed(chunk, walk_other(transfer->host_side), 0);
    const struct walk tiles = walk_packed(chunk, transfer->host_side, 0);
    if (transfer->host_side == WALK_FROM) {
        TRY(enqueue_runs(transfer, runs, host, scratch));
        return tiles_copy(transfer->stream, tiles, &transfer->device, scratch);
    }
    TRY(tiles_copy(transfer->stream, tiles, scratch, &transfer->device));
    return enqueue_runs(transfer, runs, host, scratch);
}

/* The driver reads or writes the application's memory itself. */
static tenon_status enqueue_direct(const struct host_transfer *transfer)
{
    const struct walk *walk = &transfer->walk;
    struct region scratch = {0};
    if (walk_is_dense(walk, walk_other(transfer->host_side)))
        return host_transfer_enqueue(transfer, walk, transfer->host, &scratch);
    const struct chunks chunks =
        chunks_cut(walk, transfer->host_side, transfer->stream->staging.slot_bytes * STAGING_SLOTS,
                   LEAST_RUN_BYTES);
    tenon_status status = host_transfer_allocate_scratch(transfer, chunks.largest_bytes, &scratch);
    for (int64_t i = 0; status == TENON_OK && i < chunks.count; ++i) {
        const struct walk chunk = chunks_at(&chunks, i);
        status = host_transfer_enqueue(transfer, &chunk, transfer->host, &scratch);
    }
    host_transfer_free_scratch(transfer, &scratch);
    return status;
}

/* A copy kernel reads or writes the application's memory itself. That memory is dressed as a buffer
 * for this one launch. */
static tenon_status enqueue_in_place(const struct host_transfer *transfer, tenon_memory place,
                                     uint64_t bytes)
{
    struct stream *on = transfer->stream;
    struct allocation borrowed = {.physical = on->physical,
                                  .base = place.base,
                                  .bytes = place.offset_bytes + bytes,
                                  .space = &borrowed,
                                  .origin = (uintptr_t)transfer->host - place.offset_bytes};
    const struct region host = {&borrowed, place.offset_bytes, bytes};
    TRY(handle_create(HANDLE_BUFFER, &borrowed, &borrowed.handle));
    const tenon_status status = transfer->host_side == WALK_FROM
                                    ? tiles_copy(on, transfer->walk, &transfer->device, &host)
                                    : tiles_copy(on, transfer->walk, &host, &transfer->device);
    handle_destroy(borrowed.handle);
    return status;
}

static bool uses_host_memory(const struct physical *physical)
{
    return physical->selected.info.kind == TENON_DEVICE_CPU && physical->extension &&
           !physical->extension->memory_expose;
}

/* Waits even after a failure, since the application may free its array when the call returns. */
static tenon_status sync_after(struct stream *stream, tenon_status status)
{
    tenon_failure first = tenon_failure_begin(status);
    tenon_failure_keep(&first, stream_sync(stream));
    return tenon_failure_end(&first);
}

/* Whether the transfer would overwrite its own source. That can happen where a buffer is in the
 * host's address space. Sets `distance` as overlap_of_sides takes it. */
static bool overlaps_host(const struct host_transfer *transfer, uint64_t host_bytes,
                          int64_t *distance)
{
    const struct allocation *allocation = transfer->device.allocation;
    const struct footprint device = region_footprint(&transfer->device);
    const uintptr_t host = (uintptr_t)transfer->host;
    *distance =
        (int64_t)(transfer->host_side == WALK_FROM ? host - device.begin : device.begin - host);
    return (allocation->wraps || uses_host_memory(allocation->physical)) &&
           device.space == allocation->physical && host < device.end &&
           device.begin < host + host_bytes && overlap_of_sides(&transfer->walk, *distance);
}

static tenon_status run_staged(const struct host_transfer *transfer, bool is_pinned,
                               uint64_t host_bytes)
{
    /* Staging reads or writes the array on the host, outside the stream's order. If the device can
     * reach the array, work that is still queued may be using it, so that must finish first. */
    if (is_pinned || wrap_overlaps_host(transfer->stream->physical, transfer->host, host_bytes))
        TRY(stream_sync(transfer->stream));
    const tenon_status status = host_transfer_staged(transfer);
    if (status == TENON_ERROR_OUT_OF_MEMORY && transfer->walk.rank == 1) {
        tenon_log("a transfer goes without staging: %s", tenon_last_error());
        return sync_after(transfer->stream, enqueue_direct(transfer));
    }
    return status == TENON_OK && transfer->host_side == WALK_TO ? stream_sync(transfer->stream)
                                                                : status;
}

static tenon_status run(const struct host_transfer *transfer, struct pinning pinning,
                        uint64_t host_bytes, bool waits)
{
    struct stream *on = transfer->stream;
    /* A backend that checks the order of streams must see no more waits than a GPU would. */
    const bool is_shared = uses_host_memory(on->physical) && !on->physical->checker;
    const bool is_contiguous = transfer->walk.rank == 1;
    const bool has_gaps = !walk_is_dense(&transfer->walk, transfer->host_side);
    /* Staging gains by overlapping one chunk with the next. A download of one chunk has nothing to
     * overlap, and must wait for the device in any case. */
    const bool is_small_download = is_contiguous && transfer->host_side == WALK_TO &&
                                   transfer->walk.axes[0].extent <= on->staging.slot_bytes;
    if (is_shared)
        pinning.place = (tenon_memory){transfer->host, 0};

    tenon_status status = TENON_OK;
    if (!is_contiguous && pinning.place.base && (is_shared || has_gaps))
        status = enqueue_in_place(transfer, pinning.place, host_bytes);
    else if (is_shared || !waits || (pinning.is_pinned && !has_gaps) || is_small_download)
        status = enqueue_direct(transfer);
    else
        return run_staged(transfer, pinning.is_pinned, host_bytes);
    return waits ? sync_after(on, status) : status;
}

tenon_status host_transfer_run(struct host_transfer *transfer, uint64_t host_bytes, bool waits,
                               const char *caller)
{
    const struct walk *walk = &transfer->walk;
    struct pinning pinning;
    int64_t distance = 0;
    TRY(pinned_locate(transfer->stream->physical, transfer->host, host_bytes, caller, &pinning));
    if (!waits && !pinning.is_pinned)
        return pinned_refuse(transfer->stream->physical, caller);
    walk_simplify(&transfer->walk, transfer->host_side);
    if (!overlaps_host(transfer, host_bytes, &distance))
        return run(transfer, pinning, host_bytes, waits);
    /* The source and the target are the same bytes, so there is nothing to move. */
    if (walk->rank == 1 && walk->start[WALK_FROM] + distance == walk->start[WALK_TO])
        return waits ? stream_sync(transfer->stream) : TENON_OK;
    return REFUSE("%s: the host array overlaps the memory of \"%s\"", caller,
                  region_label(&transfer->device));
}
