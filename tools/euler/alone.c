/* One process owns the whole grid. It links no MPI, so it starts quickly and runs where none is. */
#include "launcher.h"
#include "ranks.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

tenon_status ranks_start(char **argv)
{
    static const char suffix[] = "-mpi";
    if (launcher_size() == 0 || launcher_size() == 1)
        return TENON_OK;
    char path[PATH_MAX + sizeof suffix];
    const ssize_t length = readlink("/proc/self/exe", path, PATH_MAX);
    if (length < 0)
        return REFUSE("cannot find tenon-euler-mpi: /proc/self/exe: %s", strerror(errno));
    memcpy(path + length, suffix, sizeof suffix);
    execv(path, argv);
    return REFUSE("several ranks need %s: %s\nit is built where Tenon finds MPI", path,
                  strerror(errno));
}

void ranks_stop(void)
{
}

bool ranks_is_first(void)
{
    return true;
}

tenon_status ranks_follow_first(tenon_status status)
{
    return status;
}

tenon_status ranks_open(const char *selector, tenon_device **device)
{
    return tenon_device_open(selector, device);
}

tenon_status ranks_close(tenon_device *device)
{
    return tenon_device_close(device);
}

tenon_status ranks_load(tenon_device *device, const char *plugin, tenon_module **module)
{
    return tenon_module_load(device, plugin, module);
}

tenon_status ranks_agree(tenon_status status)
{
    return status;
}

share ranks_share(int64_t patch_count)
{
    return (share){0, patch_count};
}

tenon_status ranks_connect(int64_t patch_count, int64_t patch_values, int64_t state_values,
                           const import *imports, int64_t import_count)
{
    (void)patch_count, (void)patch_values, (void)state_values, (void)imports, (void)import_count;
    return TENON_OK;
}

tenon_status ranks_begin(tenon_stream *stream, tenon_buffer state)
{
    (void)stream, (void)state;
    return TENON_OK;
}

tenon_status ranks_end(void)
{
    return TENON_OK;
}

tenon_status ranks_largest(tenon_status status, double *speed)
{
    (void)speed;
    return status;
}

void ranks_gather(int64_t patch_count, int64_t patch_values, double *values)
{
    (void)patch_count, (void)patch_values, (void)values;
}
