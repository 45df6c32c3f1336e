/* Failing with a message that was put together piece by piece. */
#ifndef CORE_LOADER_SELECTION_MESSAGE_H
#define CORE_LOADER_SELECTION_MESSAGE_H

#include "base/error.h"
#include "base/text.h"

/* Releases `message`. */
static inline tenon_status message_fail(tenon_status status, text *message)
{
    status = message->failed ? FAIL_NO_MEMORY() : TENON_FAIL(status, "%s", text_string(message));
    text_release(message);
    return status;
}

#endif
