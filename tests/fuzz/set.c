/* An architecture set as people type it. Its canonical form is its own canonical form. */
#include "fuzz.h"
#include "loader/plugin/spelling.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *typed = strndup((const char *)data, size);
    text once = {0};
    text twice = {0};
    if (spelling_add_set(&once, typed) == TENON_OK) {
        EXPECT(spelling_add_set(&twice, once.data) == TENON_OK);
        EXPECT(strcmp(once.data, twice.data) == 0);
    }
    text_release(&once);
    text_release(&twice);
    free(typed);
    return 0;
}
