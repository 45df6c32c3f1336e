#include "stream/device_assert.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

/* Placeholders in the message. Each takes the next 64-bit word of the mailbox's value. */
#define NUMBER_MARK "{}"
#define BUFFER_MARK "{buffer}"

tenon_status device_assert_report(struct stream *stream)
{
    struct physical *physical = stream->physical;
    const struct mailbox *box = stream->results.assert_mailbox;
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
            physical->describers[HANDLE_BUFFER](&message, physical, (uint64_t)words[used++]);
            rest += strlen(BUFFER_MARK);
        } else {
            text_append(&message, rest++, 1);
        }
    }
    tenon_error_set("%s", message.failed ? "a kernel raised a fault" : text_string(&message));
    text_release(&message);
    return fault_report(stream, TENON_ERROR_DEVICE_FAULT);
}
