#include "backend.h"

static const struct {
    const char *spelling;
    unsigned major, minor;
} versions[] = {{"cl1.2", 1, 2}, {"cl2.0", 2, 0}, {"cl3.0", 3, 0}};

/* A device may also say that it lacks a feature. */
static tenon_status parse(const char *tag, bool of_device, tag_parts *parts)
{
    for (size_t i = 0; i < sizeof versions / sizeof *versions; ++i) {
        const size_t length = strlen(versions[i].spelling);
        if (strncmp(tag, versions[i].spelling, length) != 0)
            continue;
        const char *feature = tag + length;
        *parts = (tag_parts){versions[i].major, versions[i].minor, strcmp(feature, ":fp64+") == 0};
        if (!*feature || parts->has_fp64 || (of_device && strcmp(feature, ":fp64-") == 0))
            return TENON_OK;
    }
    return TENON_REFUSE(
        "\"%s\" is no opencl tag: expected cl1.2, cl2.0 or cl3.0, alone or followed "
        "by :fp64+",
        tag);
}

tenon_status tag_parse(const char *tag, tag_parts *parts)
{
    return parse(tag, false, parts);
}

tenon_status tag_check(const char *tag)
{
    tag_parts parts;
    return tag_parse(tag, &parts);
}

tenon_status tag_rank(const char *tag, const char *device_arch, int64_t *rank)
{
    tag_parts image;
    tag_parts device;
    if (parse(tag, false, &image) || parse(device_arch, true, &device))
        return TENON_ERROR_INVALID_ARGUMENT;
    if (image.major > device.major)
        return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH, "the device's OpenCL C is older");
    if (image.major == 2 && device.major > 2)
        return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH,
                          "OpenCL 3.0 makes the features of OpenCL C 2.0 optional");
    if (image.has_fp64 && !device.has_fp64)
        return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH, "the device has no double precision");
    /* Precision comes first, because an image without it lacks kernels. */
    *rank = (image.has_fp64 ? 100 : 0) + (int64_t)image.major;
    return TENON_OK;
}
