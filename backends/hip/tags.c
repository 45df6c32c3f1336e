/* Tags are AMD's target IDs: a processor, then the features that it pins, in alphabetical order. */
#include <tenon/backend/slots.h>

#include <stdbool.h>
#include <string.h>

enum {
    FEATURES = 2
};

static const char *const features[FEATURES] = {"sramecc", "xnack"};

/* The processors that each generic target runs on, each between spaces. */
static const struct generic {
    const char *name, *members;
} generics[] = {
    {"gfx9-generic", " gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c "},
    {"gfx9-4-generic", " gfx942 gfx950 "},
    {"gfx10-1-generic", " gfx1010 gfx1011 gfx1012 gfx1013 "},
    {"gfx10-3-generic", " gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 "},
    {"gfx11-generic", " gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 "},
    {"gfx12-generic", " gfx1200 gfx1201 "},
};

typedef struct target {
    char processor[24];
    const struct generic *generic; /* null for a real processor */
    char setting[FEATURES];        /* '+', '-', or 0 if it is not mentioned */
} target;

/* "gfx", a major version in decimal, and a hexadecimal digit each for the minor and the stepping.
 */
static bool is_processor(const char *name)
{
    if (strncmp(name, "gfx", 3) != 0)
        return false;
    name += 3;
    const size_t length = strlen(name);
    return (length == 3 || length == 4) && *name != '0' &&
           strspn(name, "0123456789") >= length - 2 && strspn(name, "0123456789abcdef") == length;
}

static bool parse(const char *text, target *parsed)
{
    *parsed = (target){0};
    const size_t length = strcspn(text, ":");
    if (length >= sizeof parsed->processor)
        return false;
    memcpy(parsed->processor, text, length);
    text += length;

    for (size_t i = 0; i < sizeof generics / sizeof *generics; ++i) {
        if (strcmp(generics[i].name, parsed->processor) == 0)
            parsed->generic = &generics[i];
    }
    for (int i = 0; i < FEATURES && *text == ':'; ++i) {
        const size_t end = 1 + strlen(features[i]);
        if (strncmp(text + 1, features[i], end - 1) == 0 &&
            (text[end] == '+' || text[end] == '-')) {
            parsed->setting[i] = text[end];
            text += end + 1;
        }
    }
    return !*text && (parsed->generic || is_processor(parsed->processor));
}

tenon_status tag_check(const char *tag)
{
    target parsed;
    if (!parse(tag, &parsed))
        return TENON_REFUSE("\"%s\" is not a hip tag, such as gfx90a, gfx11-generic or "
                            "gfx942:sramecc+:xnack- (features in that order)",
                            tag);
    return TENON_OK;
}

static bool is_member(const char *processor, const struct generic *generic)
{
    const char *found = strstr(generic->members, processor);
    return found && found[strlen(processor)] == ' ';
}

tenon_status tag_rank(const char *tag, const char *device_arch, int64_t *rank)
{
    target image, device;
    if (!parse(device_arch, &device) || device.generic)
        return TENON_REFUSE("\"%s\" is not the tag of a hip device, such as gfx90a:sramecc+:xnack-",
                            device_arch);
    if (!parse(tag, &image))
        return tag_check(tag);
    if (image.generic && !is_member(device.processor, image.generic))
        return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH, "%s is not among its processors",
                          device.processor);
    if (!image.generic && strcmp(image.processor, device.processor) != 0)
        return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH,
                          "a code object runs only on the processor it was built for");

    /* A real processor before a generic one, then a pinned xnack, then a pinned sramecc. */
    *rank = image.generic ? 0 : 1 << FEATURES;
    for (int i = 0; i < FEATURES; ++i) {
        if (!image.setting[i])
            continue;
        if (image.setting[i] != device.setting[i])
            return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH, "it needs %s %s, and the device %s",
                              features[i], image.setting[i] == '+' ? "on" : "off",
                              device.setting[i] ? "has the opposite" : "does not report it");
        *rank += 1 << i;
    }
    return TENON_OK;
}
