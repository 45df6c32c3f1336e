#include "base/environment.h"

#include "base/ascii.h"

#include <stdlib.h>

const environment_variable environment_variables[] = {
    {"TENON_BACKEND", "the device to open: auto, gpu, a backend, backend:index, or a list"},
    {"TENON_PLUGIN_PATH", "more plugin folders, and pinned plugin files, between colons"},
    {"TENON_ARCH_", "admits only that backend's plugins of exactly this architecture set"},
    {"TENON_LOG", "1 writes what Tenon decides to standard error"},
    {"TENON_SYNC", "1 waits after each launch, so that a fault names its kernel"},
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
