#include "transfer/crossing.h"

#include "device/command.h"
#include "device/stream.h"
#include "native/native.h"
#include "transfer/chunks.h"
#include "transfer/overlap.h"
#include "transfer/pinned.h"
#include "transfer/tiles.h"

enum {
    /* Each run of pinned memory is one call of the driver. */
    LEAST_RUN_BYTES = 1 << 20
};

tenon_status crossing_take_scratch(const struct crossing *crossing, int64_t bytes,
                                   struct region *scratch)
{
    *scratch = (struct region){.bytes = (uint64_t)bytes};
    if (walk_is_dense(&crossing->walk, walk_other(crossing->host_side)))
        return TENON_OK;
    return pool_allocate(crossing->stream, "staging", scratch->bytes, &scratch->allocation);
}

void crossing_drop_scratch(const struct crossing *crossing, const struct region *scratch)
{
    if (scratch->allocation)
        (void)pool_free(crossing->stream, scratch->allocation, scratch->allocation->handle);
}

static tenon_status enqueue_runs(const struct crossing *crossing, struct walk walk, char *host,
                                 const struct region *device)
{
    const walk_side side = crossing->host_side;
    struct command command = {side == WALK_FROM ? COMMAND_UPLOAD : COMMAND_DOWNLOAD, {NULL}};
    walk_simplify(&walk, side);
    int64_t index[WALK_MAX_RANK] = {0};
    int64_t offset[2] = {walk.start[WALK_TO], walk.start[WALK_FROM]};
    do {
        command.move.host = host + offset[side];
        command.move.to = command.move.from = (struct region){
            device->allocation, device->offset_bytes + (uint64_t)offset[walk_other(side)],
            (uint64_t)walk.axes[0].extent};
        TRY(command_submit(crossing->stream, &command));
    } while (walk_next(&walk, 1, index, offset));
    return TENON_OK;
}

tenon_status crossing_enqueue(const struct crossing *crossing, const struct walk *chunk, char *host,
                              const struct region *scratch)
{
    if (!scratch->allocation)
        return enqueue_runs(crossing, *chunk, host, &crossing->device);
    const struct walk runs = walk_packed(chunk, walk_other(crossing->host_side), 0);
    const struct walk tiles = walk_packed(chunk, crossing->host_side, 0);
    if (crossing->host_side == WALK_FROM) {
        TRY(enqueue_runs(crossing, runs, host, scratch));
        return tiles_copy(crossing->stream, tiles, &crossing->device, scratch);
    }
    TRY(tiles_copy(crossing->stream, tiles, scratch, &crossing->device));
    return enqueue_runs(crossing, runs, host, scratch);
}

/* The driver reads or writes the application's memory itself. */
static tenon_status enqueue_direct(const struct crossing *crossing)
{
    const struct walk *walk = &crossing->walk;
    struct region scratch = {0};
    if (walk_is_dense(walk, walk_other(crossing->host_side)))
        return crossing_enqueue(crossing, walk, crossing->host, &scratch);
    const struct chunks chunks =
        chunks_cut(walk, crossing->host_side, crossing->stream->staging.slot_bytes * STAGING_SLOTS,
                   LEAST_RUN_BYTES);
    tenon_status status = crossing_take_scratch(crossing, chunks.largest_bytes, &scratch);
    for (int64_t i = 0; status == TENON_OK && i < chunks.count; ++i) {
        const struct walk chunk = chunks_at(&chunks, i);
        status = crossing_enqueue(crossing, &chunk, crossing->host, &scratch);
    }
    crossing_drop_scratch(crossing, &scratch);
    return status;
}

/* A kernel reads or writes the application's memory, which is a buffer for this one launch. */
static tenon_status enqueue_in_place(const struct crossing *crossing, tenon_memory place,
                                     uint64_t bytes)
{
    struct stream *on = crossing->stream;
    struct allocation borrowed = {.physical = on->physical,
                                  .base = place.base,
                                  .bytes = place.offset_bytes + bytes,
                                  .space = &borrowed,
                                  .origin = (uintptr_t)crossing->host - place.offset_bytes};
    const struct region host = {&borrowed, place.offset_bytes, bytes};
    TRY(handle_create(HANDLE_BUFFER, &borrowed, &borrowed.handle));
    const tenon_status status = crossing->host_side == WALK_FROM
                                    ? tiles_copy(on, crossing->walk, &crossing->device, &host)
                                    : tiles_copy(on, crossing->walk, &host, &crossing->device);
    handle_destroy(borrowed.handle);
    return status;
}

static bool has_host_memory(const struct physical *physical)
{
    return physical->selected.info.kind == TENON_DEVICE_CPU && physical->extension &&
           !physical->extension->memory_expose;
}

/* Waits even after a failure, since the application may free its array when the call returns. */
static tenon_status finish(struct stream *stream, tenon_status status)
{
    tenon_failure first = tenon_failure_begin(status);
    tenon_failure_keep(&first, stream_sync(stream));
    return tenon_failure_end(&first);
}

/* A buffer can lie in the host's memory, and so in the very array that it is copied to or from. */
static bool overlaps_host(const struct crossing *crossing, uint64_t host_bytes, int64_t *distance)
{
    const struct allocation *allocation = crossing->device.allocation;
    const struct footprint device = region_footprint(&crossing->device);
    const uintptr_t host = (uintptr_t)crossing->host;
    *distance =
        (int64_t)(crossing->host_side == WALK_FROM ? host - device.begin : device.begin - host);
    return (allocation->wraps || has_host_memory(allocation->physical)) &&
           device.space == allocation->physical && host < device.end &&
           device.begin < host + host_bytes && overlap_of_sides(&crossing->walk, *distance);
}

static tenon_status run_staged(const struct crossing *crossing, bool is_pinned, uint64_t host_bytes)
{
    /* An earlier download or kernel may still be writing memory that the device can reach. */
    if (is_pinned || native_wraps_host(crossing->stream->physical, crossing->host, host_bytes))
        TRY(stream_sync(crossing->stream));
    const tenon_status status = crossing_staged(crossing);
    if (status == TENON_ERROR_OUT_OF_MEMORY && crossing->walk.rank == 1) {
        tenon_log("a transfer goes without staging: %s", tenon_last_error());
        return finish(crossing->stream, enqueue_direct(crossing));
    }
    return status == TENON_OK && crossing->host_side == WALK_TO ? stream_sync(crossing->stream)
                                                                : status;
}

static tenon_status run(const struct crossing *crossing, struct pinning pinning,
                        uint64_t host_bytes, bool waits)
{
    struct stream *on = crossing->stream;
    const bool is_shared = has_host_memory(on->physical);
    const bool is_plain = crossing->walk.rank == 1;
    const bool has_gaps = !walk_is_dense(&crossing->walk, crossing->host_side);
    /* With one chunk there is nothing to overlap, and the call has to wait in any case. */
    const bool is_small_download = is_plain && crossing->host_side == WALK_TO &&
                                   crossing->walk.axes[0].extent <= on->staging.slot_bytes;
    if (is_shared)
        pinning.place = (tenon_memory){crossing->host, 0};

    tenon_status status = TENON_OK;
    if (!is_plain && pinning.place.base && (is_shared || has_gaps))
        status = enqueue_in_place(crossing, pinning.place, host_bytes);
    else if (is_shared || !waits || (pinning.is_pinned && !has_gaps) || is_small_download)
        status = enqueue_direct(crossing);
    else
        return run_staged(crossing, pinning.is_pinned, host_bytes);
    return waits ? finish(on, status) : status;
}

tenon_status crossing_run(struct crossing *crossing, uint64_t host_bytes, bool waits,
                          const char *caller)
{
    const struct walk *walk = &crossing->walk;
    struct pinning pinning;
    int64_t distance = 0;
    TRY(pinned_locate(crossing->stream->physical, crossing->host, host_bytes, caller, &pinning));
    if (!waits && !pinning.is_pinned)
        return pinned_refuse(crossing->stream->physical, caller);
    walk_simplify(&crossing->walk, crossing->host_side);
    if (!overlaps_host(crossing, host_bytes, &distance))
        return run(crossing, pinning, host_bytes, waits);
    /* Each byte is already where it is to go. */
    if (walk->rank == 1 && walk->start[WALK_FROM] + distance == walk->start[WALK_TO])
        return waits ? stream_sync(crossing->stream) : TENON_OK;
    return REFUSE("%s: the host array overlaps the memory of \"%s\"", caller,
                  region_label(&crossing->device));
}
