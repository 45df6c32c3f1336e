#include "base/quote.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_ESCAPE = 6
};

/* The length of the multi-byte UTF-8 sequence that starts here, or 0 if it is not a valid one. */
static int sequence_bytes(const uint8_t *at)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const int count = at[0] < 0xc0 ? 0 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    uint32_t code = at[0] & 0x7fU >> (count == 4 ? 3 : count);
    for (int i = 1; i < count; ++i) {
        if (at[i] >> 6 != 2)
            return 0;
        code = code << 6 | (at[i] & 0x3fU);
    }
    return code < least[count] || code > 0x10ffff || code >> 11 == 0xd800 >> 11 ? 0 : count;
}

void quote_string(char *to, size_t size, const char *string)
{
    const char *const last = to + size - LONGEST_ESCAPE - sizeof "...";
    const uint8_t *at = (const uint8_t *)string;
    while (*at && to <= last) {
        const int bytes = *at < 0x80 ? 1 : sequence_bytes(at);
        if (bytes == 0)
            to = mempcpy(to, "\xef\xbf\xbd", 3);
        else if (*at == '"' || *at == '\\' || *at == '\n')
            to += snprintf(to, 3, "\\%c", *at == '\n' ? 'n' : *at);
        else if (*at < ' ')
            to += snprintf(to, LONGEST_ESCAPE + 1, "\\u%04x", *at);
        else
            to = mempcpy(to, at, (size_t)bytes);
        at += bytes ? bytes : 1;
    }
    snprintf(to, sizeof "...", "%s", *at ? "..." : "");
}
