/* Preprocessed kernels, before any compiler has judged them. The dialect's rules give a verdict. */
#include "lang/entry/rules.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const tenon_status status = rules_check((span){(const char *)data, size});
    EXPECT(status == TENON_OK || status == TENON_ERROR_COMPILE);
    return 0;
}
