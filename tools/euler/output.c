#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static format_writer *const writers[FORMAT_COUNT] = {
    [FORMAT_CSV] = csv_write, [FORMAT_VTK] = vtk_write, [FORMAT_PNG] = picture_write};

static bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0;
}

static const char *name_of(const char *path)
{
    return is_standard_output(path) ? "standard output" : path;
}

static tenon_status cannot_write(const char *path, int error)
{
    return TENON_FAIL(TENON_ERROR_IO, "cannot write %s: %s", name_of(path), strerror(error));
}

/* Were it closed, the next file that a driver opens would take its place. */
static tenon_status check_standard_output(void)
{
    const int flags = fcntl(STDOUT_FILENO, F_GETFL);
    return flags < 0 || (flags & O_ACCMODE) == O_RDONLY ? cannot_write("-", EBADF) : TENON_OK;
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
        TRY(is_standard_output(path) ? check_standard_output() : check_path(path));
        for (int earlier = 0; earlier < format; ++earlier) {
            if (chosen->paths[earlier] && strcmp(chosen->paths[earlier], path) == 0)
                return REFUSE("%s is named for two formats", name_of(path));
        }
    }
    return TENON_OK;
}

static tenon_status write_file(int format, const options *chosen, const field *state)
{
    const char *path = chosen->paths[format];
    FILE *file = is_standard_output(path) ? stdout : fopen(path, "wb");
    if (!file)
        return cannot_write(path, errno);
    const tenon_status status = writers[format](file, chosen, state);
    const bool failed = ferror(file);
    const int ending = file == stdout ? fflush(file) : fclose(file);
    return ending != 0 || failed ? cannot_write(path, errno) : status;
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
