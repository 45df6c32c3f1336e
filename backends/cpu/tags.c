/* The tags of the cpu backend: the levels of the x86-64 psABI, and 64-bit Arm. */
#include "backend.h"

#include <elf.h>
#include <string.h>

/* A level has all the instructions of the earlier levels of its machine. */
static const cpu_level levels[] = {
    {"x86-64", EM_X86_64},    {"x86-64-v2", EM_X86_64}, {"x86-64-v3", EM_X86_64},
    {"x86-64-v4", EM_X86_64}, {"armv8-a", EM_AARCH64},
};

const cpu_level *cpu_level_find(const char *tag)
{
    for (size_t i = 0; i < sizeof levels / sizeof *levels; ++i)
        if (strcmp(levels[i].tag, tag) == 0)
            return &levels[i];
    return NULL;
}

static tenon_status refuse_tag(const char *tag)
{
    return TENON_REFUSE("\"%s\" is no cpu tag: expected x86-64, x86-64-v2, x86-64-v3, x86-64-v4 or "
                        "armv8-a",
                        tag);
}

tenon_status tag_check(const char *tag)
{
    return cpu_level_find(tag) ? TENON_OK : refuse_tag(tag);
}

tenon_status tag_rank(const char *tag, const char *device_arch, int64_t *rank)
{
    const cpu_level *image = cpu_level_find(tag);
    const cpu_level *device = cpu_level_find(device_arch);
    if (!image || !device)
        return refuse_tag(image ? device_arch : tag);
    if (image->machine != device->machine)
        return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH, "it is for another instruction set");
    if (image > device)
        return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH, "it uses instructions that %s lacks",
                          device_arch);
    *rank = image - levels;
    return TENON_OK;
}
