/* Any text, which may include itself. The preprocessor expands it, or names a line and a fault. */
#include "lang/preprocessor/preprocessor.h"
#include "fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *source = strndup((const char *)data, size);
    const tenon_header itself = {"self.h", source};
    text output = {0};
    const tenon_status status = preprocess(source, &itself, 1, &output);
    EXPECT(status == TENON_OK ||
           (status == TENON_ERROR_COMPILE && strstr(tenon_last_error(), ": error: ")));
    text_release(&output);
    free(source);
    return 0;
}
