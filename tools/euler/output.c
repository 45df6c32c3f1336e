#include "output.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static format_writer *const writers[FORMAT_COUNT] = {
    [FORMAT_CSV] = csv_write, [FORMAT_VTK] = vtk_write, [FORMAT_PNG] = picture_write};

static tenon_status cannot_write(const char *path, int error)
{
    return TENON_FAIL(TENON_ERROR_IO, "cannot write %s: %s", path, strerror(error));
}

static tenon_status check_path(const char *path)
{
    struct stat found;
    if (stat(path, &found) == 0) {
        if (S_ISDIR(found.st_mode))
            return cannot_write(path, EISDIR);
        return access(path, W_OK) == 0 ? TENON_OK : cannot_write(path, errno);
    }
    if (errno != ENOENT)
        return cannot_write(path, errno);
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    return access(dirname(copy), W_OK) == 0 ? TENON_OK : cannot_write(path, errno);
}

tenon_status output_check(const options *chosen)
{
    if (chosen->paths[FORMAT_PNG])
        TRY(picture_check());
    for (int format = 0; format < FORMAT_COUNT; ++format) {
        const char *path = chosen->paths[format];
        if (!path)
            continue;
        TRY(check_path(path));
        for (int earlier = 0; earlier < format; ++earlier) {
            if (chosen->paths[earlier] && strcmp(chosen->paths[earlier], path) == 0)
                return REFUSE("%s is named for two formats", path);
        }
    }
    return TENON_OK;
}

static tenon_status write_file(int format, const options *chosen, const field *state)
{
    const char *path = chosen->paths[format];
    FILE *file = fopen(path, "wb");
    if (!file)
        return cannot_write(path, errno);
    const tenon_status status = writers[format](file, chosen, state);
    const bool failed = ferror(file);
    return fclose(file) != 0 || failed ? cannot_write(path, errno) : status;
}

/* One file that fails does not cost the others. */
tenon_status output_write(const options *chosen, const field *state)
{
    tenon_status last_failure = TENON_OK;
    for (int format = 0; format < FORMAT_COUNT; ++format) {
        const tenon_status status =
            chosen->paths[format] ? write_file(format, chosen, state) : TENON_OK;
        last_failure = status ? status : last_failure;
    }
    return last_failure;
}
