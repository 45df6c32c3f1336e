#include "base/environment.h"

#include "base/ascii.h"
#include "base/error.h"
#include "base/fp_modes.h"

#include <stdlib.h>
#include <string.h>

const environment_variable environment_variables[] = {
    {"TENON_BACKEND", "the device to open: auto, gpu, a backend, backend:index, or a list"},
    {"TENON_PLUGIN_PATH", "more plugin folders, and pinned plugin files, between colons"},
    {"TENON_ARCH_", "admits only that backend's plugins of exactly this architecture set"},
    {"TENON_LOG", "1 writes what Tenon decides to standard error"},
    {"TENON_SYNC", "1 waits after each launch, so that a fault names its kernel"},
    {"TENON_POOL_EXACT",
     "1 gives each buffer a new block of exactly its size, for memory checkers"},
    {"TENON_VARIANTS", "when a launch on a GPU uses a kernel's variant: auto, never or always"},
    {"TENON_TRACE", "a file for a timeline of the run; %p stands for the process"},
    {"TENON_STAGING_BYTES", "the most pinned memory that one transfer is staged through"},
    {"TENON_CACHE_DIR", "the folder of the compile cache"},
    {"TENON_CACHE_BYTES", "the size that the compile cache is kept under; 0 turns it off"},
    {"TENON_CC", "the C compiler that builds kernels for the host at run time"},
    {"TENON_MPI_TRANSPORT", "how halos travel: auto, direct or staged"},
    {NULL, NULL},
};

const char *environment_get(const char *name)
{
    const char *value = secure_getenv(name);
    return value && *value ? value : NULL;
}

bool environment_is_on(const char *name)
{
    static const char *const off[] = {"0", "off", "no", "false"};
    const char *value = environment_get(name);
    for (size_t i = 0; value && i < sizeof off / sizeof *off; ++i) {
        if (ascii_equal_any_case(value, off[i]))
            return false;
    }
    return value != NULL;
}

static const char *skip_blanks(const char *at)
{
    while (ascii_is_space(*at))
        ++at;
    return at;
}

/* Parses the number by hand, since strtod would take its decimal point from the locale. */
static bool read_size(const char *at, double *size)
{
    static const char units[] = "kmgt";
    const char *const first = at = skip_blanks(at);
    for (*size = 0; ascii_is_digit(*at); ++at)
        *size = *size * 10 + (*at - '0');
    if (at == first)
        return false;
    const bool has_fraction = *at == '.';
    double place = 1;
    for (at += has_fraction; ascii_is_digit(*at); ++at)
        *size += (*at - '0') * (place /= 10);
    at = skip_blanks(at);
    const char *unit = *at ? strchr(units, ascii_lower(*at)) : NULL;
    if (unit) {
        *size *= (double)((uint64_t)1024 << 10 * (unit - units));
        at += ascii_lower(at[1]) == 'i' ? 2 : 1;
    }
    at += ascii_lower(*at) == 'b';
    return !*skip_blanks(at) && (unit || !has_fraction) && *size < 0x1p63;
}

tenon_status environment_get_bytes(const char *name, uint64_t usual, uint64_t *bytes)
{
    USE_DEFAULT_FP_MODES();
    const char *value = environment_get(name);
    double size = 0;
    *bytes = usual;
    if (value && !read_size(value, &size))
        return REFUSE("%s is \"%s\", which is no size such as 4096, 512M or 1.5 GiB", name, value);
    if (value)
        *bytes = (uint64_t)size;
    return TENON_OK;
}
