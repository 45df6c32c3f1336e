/* The text of an identity note. */
#include "fuzz.h"
#include "loader/plugin/identity.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    identity parsed;
    if (identity_parse((const char *)data, size, &parsed) != TENON_OK) {
        EXPECT(!parsed.note && !parsed.archs);
        return 0;
    }
    static const char identifier[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    EXPECT(strspn(parsed.symbol, identifier) == strlen(parsed.symbol));
    EXPECT(strstr(parsed.note, parsed.archs) && strstr(parsed.note, parsed.name));
    identity_release(&parsed);
    return 0;
}
