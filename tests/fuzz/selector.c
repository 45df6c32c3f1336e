/* The value of TENON_BACKEND. */
#include "loader/selection/selector.h"

#include "fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *typed = strndup((const char *)data, size);
    choice_list list;
    const tenon_status status = selector_parse(typed, &list);
    EXPECT(status == TENON_OK || status == TENON_ERROR_INVALID_ARGUMENT);
    for (size_t i = 0; status == TENON_OK && i < list.count; ++i) {
        const choice *it = &list.choices[i];
        EXPECT(strcasestr(typed, it->name) && it->index <= SELECTOR_MAX_INDEX);
        EXPECT(it->kind == CHOICE_BACKEND ? spelling_check_backend(it->name) == TENON_OK
                                          : !it->has_index);
    }
    free(typed);
    return 0;
}
