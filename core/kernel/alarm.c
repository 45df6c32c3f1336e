#include "kernel/alarm.h"

#include "base/clock.h"
#include "base/text.h"
#include "memory/buffer.h"

#include <inttypes.h>
#include <string.h>

#define NUMBER_MARK "{}"
#define BUFFER_MARK "{buffer}"

enum {
    POOL_PATIENCE_NANOSECONDS = 20000000
};

tenon_status alarm_download(struct stream *stream)
{
    struct results *results = &stream->results;
    lock_take(&stream->lock);
    const tenon_status status = stream->backend->download(
        stream->native, results->alarm, results_receipt(results, RESULTS_ALARM_COLUMN),
        sizeof *results->alarm);
    if (status == TENON_OK)
        results->alarm_is_stale = false;
    lock_give(&stream->lock);
    return status == TENON_OK ? TENON_OK : fault_report(stream, status);
}

/* The pool's lock keeps another thread from freeing the label. On a backend without events the pool
 * waits for streams while it holds that lock, so its holder may be this very thread. */
static void add_buffer(text *to, struct pool *pool, uint64_t handle)
{
    if (!lock_take_before(&pool->lock, clock_nanoseconds() + POOL_PATIENCE_NANOSECONDS)) {
        text_add(to, "a buffer");
        return;
    }
    const struct allocation *allocation = handle_find(handle, HANDLE_BUFFER);
    if (allocation)
        text_add(to, "buffer \"%s\"", allocation->label->name);
    else
        text_add(to, "a buffer that has since been freed");
    lock_give(&pool->lock);
}

tenon_status alarm_report(struct stream *stream)
{
    const struct mailbox *box = stream->results.alarm;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel echoed the address as its ticket */
    const char *rest = (const char *)(uintptr_t)box->receipt;
    int64_t words[TN_MAX_RESULT_SIZE / sizeof(int64_t)];
    memcpy(words, box->value, sizeof words);

    text message = {0};
    for (size_t used = 0; *rest;) {
        const bool has_word = used < sizeof words / sizeof *words;
        if (has_word && strncmp(rest, NUMBER_MARK, strlen(NUMBER_MARK)) == 0) {
            text_add(&message, "%" PRId64, words[used++]);
            rest += strlen(NUMBER_MARK);
        } else if (has_word && strncmp(rest, BUFFER_MARK, strlen(BUFFER_MARK)) == 0) {
            add_buffer(&message, &stream->physical->pool, (uint64_t)words[used++]);
            rest += strlen(BUFFER_MARK);
        } else {
            text_append(&message, rest++, 1);
        }
    }
    tenon_error_set("%s", message.failed ? "a kernel raised a fault" : text_string(&message));
    text_release(&message);
    return fault_report(stream, TENON_ERROR_DEVICE_FAULT);
}
