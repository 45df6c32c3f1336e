/* A manifest of structs and kernel signatures. Every parameter lies within its argument block. */
#include "fuzz.h"
#include "lang/signature/manifest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    manifest parsed = {0};
    if (manifest_parse((const char *)data, size, &parsed) != TENON_OK)
        return 0;
    for (const signature *it = parsed.kernels; it && it < parsed.kernels + parsed.kernel_count;
         ++it) {
        uint64_t end = 0;
        for (uint32_t i = 0; i < it->parameter_count; ++i) {
            EXPECT(it->parameters[i].layout.offset_bytes >= end);
            end = (uint64_t)it->parameters[i].layout.offset_bytes +
                  it->parameters[i].layout.size_bytes;
        }
        EXPECT(end <= it->block_bytes && it->block_bytes <= SIGNATURE_MAX_BLOCK_BYTES);
    }
    manifest_release(&parsed);
    return 0;
}
