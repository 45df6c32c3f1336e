#include "transfer/staging.h"

#include "base/environment.h"
#include "base/fp_modes.h"
#include "submit/submit.h"
#include "submit/sync.h"
#include "transfer/pinned.h"

#include <inttypes.h>

enum {
    USUAL_BYTES = 64 << 20,
    ALIGNMENT = 64,
    LEAST_BYTES = STAGING_SLOTS * ALIGNMENT
};

tenon_status staging_create(struct stream *stream)
{
    struct staging *self = &stream->staging;
    uint64_t bytes = 0;
    pthread_mutex_init(&self->lock, NULL);
    TRY(environment_get_bytes("TENON_STAGING_BYTES", USUAL_BYTES, &bytes));
    if (bytes < LEAST_BYTES)
        return REFUSE("TENON_STAGING_BYTES is %" PRIu64 ", and must be at least %d", bytes,
                      LEAST_BYTES);
    self->slot_bytes = (int64_t)(bytes / LEAST_BYTES * ALIGNMENT);
    return TENON_OK;
}

void staging_destroy(struct stream *stream)
{
    struct staging *self = &stream->staging;
    for (struct staging_slot *slot = self->slots; slot < self->slots + STAGING_SLOTS; ++slot) {
        if (slot->drained)
            CALL_BACKEND(stream->backend->event_destroy(slot->drained));
        pinned_release(stream->physical, slot->host);
    }
    pthread_mutex_destroy(&self->lock);
}

struct staging_slot *staging_slot(struct stream *stream, struct staging_span span, int64_t chunk)
{
    return &stream->staging.slots[(span.first_slot + chunk) % STAGING_SLOTS];
}

tenon_status staging_mark(struct stream *stream, struct staging_slot *slot)
{
    if (!slot->drained || !slot->is_busy || slot->is_marked)
        return TENON_OK;
    TRY(submit_command(stream, &(struct command){COMMAND_RECORD_EVENT, .event = slot->drained}));
    slot->is_marked = true;
    return TENON_OK;
}

tenon_status staging_await(struct stream *stream, struct staging_slot *slot)
{
    if (slot->is_busy)
        TRY(slot->is_marked
                ? fault_report(stream, CALL_BACKEND(stream->backend->event_sync(slot->drained)))
                : stream_sync(stream));
    slot->is_busy = slot->is_marked = false;
    return TENON_OK;
}

/* Gives the slot its pinned memory and its event, if it lacks them. */
static tenon_status prepare_slot(struct stream *stream, struct staging_slot *slot)
{
    void *host = slot->host;
    void *base = NULL;
    tenon_backend_event *event = slot->drained;
    if (!host)
        TRY(pinned_obtain(stream->physical, (uint64_t)stream->staging.slot_bytes, &host, &base));
    slot->host = host;
    if (!event && stream->backend->event_create)
        TRY(CALL_BACKEND(stream->backend->event_create(stream->physical->native, &event)));
    slot->drained = event;
    return TENON_OK;
}

static void restart(struct staging *self)
{
    for (int i = 0; i < STAGING_SLOTS; ++i)
        self->slots[i].is_busy = self->slots[i].is_marked = false;
    self->current = 0;
    self->used_bytes = 0;
}

static tenon_status reserve(struct stream *stream, int64_t chunks, int64_t chunk_bytes,
                            struct staging_span *span)
{
    struct staging *self = &stream->staging;
    if (self->finished == self->queued)
        restart(self);
    *span = (struct staging_span){self->current, self->used_bytes};
    if (self->used_bytes > 0 && (chunks > 1 || chunk_bytes > self->slot_bytes - self->used_bytes)) {
        TRY(staging_mark(stream, &self->slots[self->current]));
        *span = (struct staging_span){self->current + 1, 0};
    }
    for (int64_t i = 0; i < chunks && i < STAGING_SLOTS; ++i)
        TRY(prepare_slot(stream, staging_slot(stream, *span, i)));
    self->current = (int)((span->first_slot + chunks - 1) % STAGING_SLOTS);
    self->used_bytes =
        chunks > 1 ? self->slot_bytes
                   : span->offset_bytes + (chunk_bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return TENON_OK;
}

tenon_status staging_enter(struct stream *stream, int64_t chunks, int64_t chunk_bytes,
                           struct staging_span *span)
{
    pthread_mutex_lock(&stream->staging.lock);
    const tenon_status status = reserve(stream, chunks, chunk_bytes, span);
    if (status != TENON_OK)
        pthread_mutex_unlock(&stream->staging.lock);
    return status;
}

void staging_leave(struct stream *stream, tenon_status outcome)
{
    /* After a failure the slot may still be in use from the last time round the ring, if it was the
     * wait that failed. Marking it full keeps the next transfer from packing into it without a
     * wait. */
    if (outcome != TENON_OK)
        stream->staging.used_bytes = stream->staging.slot_bytes;
    ++stream->staging.queued;
    pthread_mutex_unlock(&stream->staging.lock);
}
