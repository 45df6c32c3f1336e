/* Compares a code object's own target with its tag. */
#include "metadata.h"
#include "msgpack.h"

#include <tenon/backend/slots.h>

enum {
    MACHINE_AMDGPU = 224,
    LONGEST_TARGET = 64
};

tenon_status image_check(const char *tag, const void *bytes, uint64_t size)
{
    tenon_elf elf;
    if (!tenon_elf_open(bytes, size, &elf) || elf.header.e_machine != MACHINE_AMDGPU)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image tagged %s is not an AMD code object",
                          tag);
    tenon_bytes target;
    if (metadata_target(&elf, &target) && !bytes_equal(target, tag))
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image tagged %s was compiled for %.*s", tag,
                          target.size < LONGEST_TARGET ? (int)target.size : LONGEST_TARGET,
                          (const char *)target.at);
    return TENON_OK;
}
