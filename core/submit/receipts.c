#include "submit/receipts.h"

#include "submit/submit.h"
#include "submit/sync.h"

/* Downloads are enqueued unasked this often, so that cells come free without a wait. */
enum {
    MOST_UNDOWNLOADED = RECEIPT_CELLS / 4
};

tenon_status receipts_lock_with_room(struct stream *stream, uint32_t count)
{
    struct receipts *self = &stream->results.receipts;
    for (;;) {
        lock_take(&stream->lock);
        if (self->issued + count - self->settled > RECEIPT_CELLS)
            receipts_settle(self, self->ready);
        if (self->issued + count - self->settled <= RECEIPT_CELLS)
            return TENON_OK;
        lock_give(&stream->lock);
        TRY(stream_sync(stream));
    }
}

static void write_receipt(struct receipts *self, uint64_t number, struct receipt receipt)
{
    self->owed[number % RECEIPT_CELLS] = receipt;
    atomic_store_explicit(&self->cells[number % RECEIPT_CELLS], 0, memory_order_relaxed);
}

/* Issues the receipts that were written, up to `end`, once their work is in the queue. */
static tenon_status issue(struct stream *stream, uint64_t end, bool need_download)
{
    struct receipts *self = &stream->results.receipts;
    if (!need_download && !receipts_need_download(self))
        atomic_store_explicit(&self->ready, end, memory_order_release);
    atomic_store_explicit(&self->issued, end, memory_order_release);
    return end - self->ready >= MOST_UNDOWNLOADED ? receipts_download(stream) : TENON_OK;
}

tenon_status receipts_launch(struct stream *stream, const struct kernel *kernel,
                             const tenon_launch_info *info, uint32_t buffer_results)
{
    /* The tickets go into a copy, since a graph's step keeps its arguments. */
    _Alignas(16) uint8_t block[SIGNATURE_MAX_BLOCK_BYTES];
    tenon_memory places[BIND_MAX_PLACES];
    memcpy(block, info->block, kernel->layout.block_bytes);
    memcpy(places, info->places, kernel->place_count * sizeof *places);
    tenon_launch_info ticketed = *info;
    ticketed.block = block;
    ticketed.places = places;

    struct receipts *self = &stream->results.receipts;
    const bool need_download = !stream->results.pinned;
    uint64_t number = self->issued;
    for (uint32_t column = 0; buffer_results >> column; ++column) {
        if (!(buffer_results >> column & 1))
            continue;
        const struct result_slot *slot = &kernel->results[column];
        const uint64_t ticket = TN_COUNTED_TICKET_ + 1 + number;
        const tenon_memory cell = {self->memory.base, self->memory.offset_bytes +
                                                          number % RECEIPT_CELLS * sizeof ticket};
        result_set_receipt(slot, block, places, cell, ticket);
        write_receipt(self, number++,
                      (struct receipt){kernel->handle, slot->parameter, ticket,
                                       need_download ? cell : (tenon_memory){0}});
    }
    TRY(submit_launch_locked(stream, kernel, &ticketed, false));
    return issue(stream, number, need_download);
}

tenon_status receipts_count_replay(struct stream *stream, struct tally *tally)
{
    struct receipts *self = &stream->results.receipts;
    /* Replays share their receipts until those are downloaded. */
    const bool is_open = tally->stream == stream->handle && tally->first_receipt >= self->ready;
    if (!is_open) {
        tally->stream = stream->handle;
        tally->first_receipt = self->issued;
    }
    ++tally->replays;
    for (uint32_t i = 0; i < tally->counters.count; ++i) {
        struct receipt owed = tally->counters.at[i];
        owed.least *= tally->replays;
        write_receipt(self, tally->first_receipt + i, owed);
    }
    return is_open ? TENON_OK : issue(stream, self->issued + tally->counters.count, true);
}

/* How many receipts from `first` on lie side by side, both in their source and in the ring. */
static uint64_t measure_run(const struct receipts *self, uint64_t first)
{
    const struct receipt *owed = &self->owed[first % RECEIPT_CELLS];
    uint64_t count = 1;
    while (first + count < self->issued && (first + count) % RECEIPT_CELLS != 0 &&
           owed[count].source.base == owed->source.base &&
           owed[count].source.offset_bytes == owed->source.offset_bytes + count * sizeof(uint64_t))
        ++count;
    return count;
}

tenon_status receipts_download(struct stream *stream)
{
    struct receipts *self = &stream->results.receipts;
    while (receipts_need_download(self)) {
        const uint64_t first = self->ready;
        const uint64_t count = measure_run(self, first);
        const tenon_memory source = self->owed[first % RECEIPT_CELLS].source;
        if (source.base)
            TRY(CALL_BACKEND(stream->backend->download(stream->native,
                                                       (void *)&self->cells[first % RECEIPT_CELLS],
                                                       source, count * sizeof(uint64_t))));
        self->ready = first + count;
    }
    return TENON_OK;
}
