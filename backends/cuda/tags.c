#include "tags.h"

#include <tenon/backend/slots.h>

#include <string.h>

const char *target_read(const char *text, target *read)
{
    *read = (target){.ptx = strncmp(text, "compute_", strlen("compute_")) == 0};
    if (!read->ptx && strncmp(text, "sm_", strlen("sm_")) != 0)
        return NULL;
    text = strchr(text, '_') + 1;

    const size_t digits = strspn(text, "0123456789");
    if (digits < 2 || digits > 3 || *text == '0')
        return NULL;
    for (size_t i = 0; i < digits; ++i)
        read->capability = read->capability * 10 + (*text++ - '0');
    if (*text == 'a' || *text == 'f')
        read->reach = *text++ == 'a' ? REACH_EXACT : REACH_FAMILY;
    return text;
}

static tenon_status parse(const char *tag, target *parsed)
{
    static const int earliest[] = {[REACH_PLAIN] = 30, [REACH_FAMILY] = 100, [REACH_EXACT] = 90};
    const char *rest = target_read(tag, parsed);
    if (!rest || *rest)
        return TENON_REFUSE(
            "\"%s\" is not a cuda tag, such as sm_80, sm_90a, sm_100f or compute_80", tag);
    if (parsed->capability < earliest[parsed->reach])
        return TENON_REFUSE("\"%s\" is not a cuda tag: tags of this form begin at %d", tag,
                            earliest[parsed->reach]);
    return TENON_OK;
}

tenon_status tag_check(const char *tag)
{
    target parsed;
    return parse(tag, &parsed);
}

/* Tegra parts, and 8.8, share a major version with other GPUs but not their binaries. */
static bool stands_alone(int capability)
{
    static const int alone[] = {32, 53, 62, 72, 87, 88, 101, 110};
    for (size_t i = 0; i < sizeof alone / sizeof *alone; ++i) {
        if (alone[i] == capability)
            return true;
    }
    return false;
}

/* Why the image does not run on a device of this capability, or null if it does. */
static const char *obstacle(target image, int device)
{
    const bool family = image.reach == REACH_FAMILY;
    if (image.capability == device)
        return NULL;
    if (image.reach == REACH_EXACT)
        return "the suffix a restricts an image to exactly its own compute capability";
    if (image.ptx && !family)
        return image.capability < device ? NULL : "PTX does not run on an earlier GPU";
    if (image.capability / 10 != device / 10)
        return family ? "the suffix f restricts an image to its own family"
                      : "a cubin does not cross major versions";
    if (image.capability > device)
        return "an image does not run on an earlier minor version";
    if (stands_alone(image.capability) || stands_alone(device))
        return "Tegra-class GPUs do not share binaries with the rest of their major version";
    return NULL;
}

tenon_status tag_rank(const char *tag, const char *device_arch, int64_t *rank)
{
    target image, device;
    if (parse(device_arch, &device) || device.ptx || device.reach != REACH_PLAIN)
        return TENON_REFUSE(
            "\"%s\" is not the tag of a cuda device, such as sm_90 (with no suffix)", device_arch);
    const tenon_status status = parse(tag, &image);
    if (status)
        return status;
    const char *reason = obstacle(image, device.capability);
    if (reason)
        return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH, "%s", reason);

    /* A cubin before PTX, then the latest capability, then the narrowest reach. */
    *rank = (image.ptx ? 0 : 100000) + image.capability * 10 + (int)image.reach;
    return TENON_OK;
}
