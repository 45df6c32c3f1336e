#include "submit/messages.h"

#include "base/fp_modes.h"
#include "lang/signature/format.h"
#include "memory/pool.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define WORD_BYTES sizeof(uint64_t)

/* These go to the backend directly, since what was printed before a fault is the most wanted. */
static tenon_status download(struct stream *stream, void *to, uint64_t first_word, uint64_t bytes)
{
    const tenon_memory from = {stream->messages.base, first_word * WORD_BYTES};
    return CALL_BACKEND(stream->backend->download(stream->native, to, from, bytes));
}

static tenon_status clear(struct stream *stream, void *base, uint64_t bytes)
{
    static const uint32_t zeros[4];
    return CALL_BACKEND(
        stream->backend->upload(stream->native, (tenon_memory){base, 0}, zeros, bytes));
}

static tenon_status wait_for_backend(struct stream *stream)
{
    return CALL_BACKEND(stream->backend->stream_sync(stream->native));
}

tenon_status messages_prepare(struct stream *stream)
{
    struct messages *self = &stream->messages;
    if (self->base)
        return TENON_OK;
    void *base = NULL;
    TRY(pool_allocate_raw(stream->physical, "a stream's messages", TN_MESSAGES_BYTES_, &base));
    lock_take(&stream->lock);
    const bool is_first = !self->base;
    const tenon_status status = is_first ? clear(stream, base, sizeof *self->counts) : TENON_OK;
    if (is_first && status == TENON_OK)
        self->base = base;
    lock_give(&stream->lock);
    if (self->base != base)
        CALL_BACKEND(stream->backend->memory_release(stream->physical->native, base));
    return status == TENON_OK ? TENON_OK : fault_report(stream, status);
}

tenon_status messages_download_counts(struct stream *stream)
{
    struct messages *self = &stream->messages;
    TRY(download(stream, self->counts, 0, sizeof *self->counts));
    self->need_download = false;
    return TENON_OK;
}

/* Each record is its length in words, and then that many. */
static void print_records(const uint64_t *words, uint64_t count, uint32_t lost)
{
    text output = {0};
    for (uint64_t at = 0; at < count && words[at] < count - at; at += 1 + words[at])
        format_record(&output, words + at + 1, words[at]);
    if (output.length > 0)
        (void)fwrite(output.data, 1, output.length, stdout);
    (void)fflush(stdout);
    if (output.failed)
        (void)fputs("tn_printf: some output was lost, for lack of host memory\n", stderr);
    if (lost > 0)
        (void)fprintf(stderr,
                      "tn_printf: the stream's buffer was full, and lost the output of %" PRIu32
                      " calls: print less between waits\n",
                      lost);
    text_release(&output);
}

static tenon_status print_and_empty(struct stream *stream)
{
    struct message_counts *counts = stream->messages.counts;
    const uint64_t used = counts->used < TN_MESSAGES_ROOM_ ? counts->used : TN_MESSAGES_ROOM_;
    uint64_t *words = malloc(used * WORD_BYTES);
    if (!words)
        return FAIL_NO_MEMORY();
    tenon_status status = download(stream, words, TN_MESSAGES_RECORDS_, used * WORD_BYTES);
    if (status == TENON_OK)
        status = wait_for_backend(stream);
    if (status == TENON_OK)
        status = clear(stream, stream->messages.base, offsetof(struct message_counts, failed));
    if (status == TENON_OK) {
        const uint32_t lost = counts->lost;
        counts->used = counts->lost = 0;
        /* So that the application's rounding mode changes no digit. */
        CALL_BACKEND(print_records(words, used, lost));
    }
    free(words);
    return status;
}

/* The caller holds the stream's lock, so that no kernel adds to the buffer meanwhile. A failed
 * assertion is TENON_ERROR_DEVICE_FAULT. */
static tenon_status read_buffer(struct stream *stream)
{
    const struct message_counts *counts = stream->messages.counts;
    TRY(messages_download_counts(stream));
    TRY(wait_for_backend(stream));
    if (counts->used > 0)
        TRY(print_and_empty(stream));
    if (!counts->failed)
        return TENON_OK;
    char assertion[TN_MESSAGES_TEXT_BYTES_];
    TRY(download(stream, assertion, TN_MESSAGES_ASSERTION_, sizeof assertion));
    TRY(wait_for_backend(stream));
    return TENON_FAIL(TENON_ERROR_DEVICE_FAULT, "%.*s", (int)sizeof assertion, assertion);
}

tenon_status messages_deliver(struct stream *stream, tenon_status status)
{
    tenon_failure first = tenon_failure_begin(status);
    lock_take(&stream->lock);
    const tenon_status read = read_buffer(stream);
    lock_give(&stream->lock);
    if (read == TENON_ERROR_DEVICE_FAULT)
        (void)fault_report(stream, read);
    tenon_failure_keep(&first, read);
    return fault_report(stream, tenon_failure_end(&first));
}
