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

/* Issues the receipts that were written, up to `end`, once their work is in the queue. */
static tenon_status issue(struct stream *stream, uint64_t end, bool need_download)
{
    struct receipts *self = &stream->results.receipts;
    if (!need_download && !receipts_need_download(self))
        atomic_store_explicit(&self->ready, end, memory_order_release);
    atomic_store_explicit(&self->issued, end, memory_order_release);
    return end - self->ready >= MOST_UNDOWNLOADED ? receipts_download(stream) : TENON_OK;
}

static uint64_t ticket_of(uint64_t number)
{
    return TN_COUNTED_TICKET_ + 1 + number;
}

static tenon_memory cell_of(const struct receipts *self, uint64_t number)
{
    return (tenon_memory){self->memory.base,
                          self->memory.offset_bytes + number % RECEIPT_CELLS * sizeof(uint64_t)};
}

/* A backend that runs the kernel within the call has signed the receipts already. */
static bool are_signed(const struct receipts *self, uint64_t end)
{
    uint64_t number = self->issued;
    while (number < end && self->cells[number % RECEIPT_CELLS] == ticket_of(number))
        ++number;
    return number == end;
}

tenon_status receipts_launch(struct stream *stream, const struct kernel *kernel,
                             const tenon_launch_info *info, uint32_t buffer_results)
{
    struct receipts *self = &stream->results.receipts;
    uint64_t end = self->issued;
    for (uint32_t left = buffer_results; left; left &= left - 1, ++end) {
        /* The arguments are the caller's own, or those of a graph whose lock it holds. */
        result_set_receipt(&kernel->results[__builtin_ctz(left)], (uint8_t *)info->block,
                           (tenon_memory *)info->places, cell_of(self, end), ticket_of(end));
        atomic_store_explicit(&self->cells[end % RECEIPT_CELLS], 0, memory_order_relaxed);
    }
    TRY(submit_launch_locked(stream, kernel, info, 0));
    if (are_signed(self, end))
        return TENON_OK;

    const bool need_download = !stream->results.pinned;
    uint64_t number = self->issued;
    for (uint32_t left = buffer_results; left; left &= left - 1, ++number)
        self->owed[number % RECEIPT_CELLS] = (struct receipt){
            kernel->handle, kernel->results[__builtin_ctz(left)].parameter, ticket_of(number),
            need_download ? cell_of(self, number) : (tenon_memory){0}};
    return issue(stream, end, need_download);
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
        const size_t index = (tally->first_receipt + i) % RECEIPT_CELLS;
        self->owed[index] = tally->counters.at[i];
        self->owed[index].least *= tally->replays;
        atomic_store_explicit(&self->cells[index], 0, memory_order_relaxed);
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
