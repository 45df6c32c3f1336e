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

/* The file that a path leads to, however it is spelt: one that exists, or a new name in a folder.
 */
typedef struct destination {
    struct stat existing;        /* the file, or else its folder */
    char new_name[NAME_MAX + 1]; /* empty if the file exists */
} destination;

/* Were it closed, the next file that a driver opens would take its place. */
static tenon_status check_standard_output(destination *found)
{
    const int flags = fcntl(STDOUT_FILENO, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY || fstat(STDOUT_FILENO, &found->existing) != 0)
        return cannot_write("-", EBADF);
    return TENON_OK;
}

/* Writing through a link to nothing creates the file that the link names. This replaces `path` by
 * that name, and is false if it does not fit. */
static bool follow_dangling_links(char path[PATH_MAX])
{
    char target[PATH_MAX];
    for (ssize_t length; (length = readlink(path, target, sizeof target)) > 0;) {
        const char *slash = strrchr(path, '/');
        const size_t kept = slash && target[0] != '/' ? (size_t)(slash + 1 - path) : 0;
        if (kept + (size_t)length >= PATH_MAX)
            return false;
        memcpy(path + kept, target, (size_t)length);
        path[kept + (size_t)length] = '\0';
    }
    return true;
}

static tenon_status check_new_file(const char *path, destination *found)
{
    char real[PATH_MAX];
    snprintf(real, sizeof real, "%s", path);
    if (!follow_dangling_links(real))
        return cannot_write(path, ENAMETOOLONG);
    const char *slash = strrchr(real, '/');
    const char *name = slash ? slash + 1 : real;
    if (!*name)
        return cannot_write(path, EISDIR);
    snprintf(found->new_name, sizeof found->new_name, "%.*s", NAME_MAX, name);
    const char *folder = dirname(real);
    if (stat(folder, &found->existing) != 0 || access(folder, W_OK) != 0)
        return cannot_write(path, errno);
    return TENON_OK;
}

static tenon_status check_path(const char *path, destination *found)
{
    if (is_standard_output(path))
        return check_standard_output(found);
    if (stat(path, &found->existing) != 0)
        return errno == ENOENT ? check_new_file(path, found) : cannot_write(path, errno);
    if (S_ISDIR(found->existing.st_mode))
        return cannot_write(path, EISDIR);
    return access(path, W_OK) == 0 ? TENON_OK : cannot_write(path, errno);
}

/* A device such as /dev/null holds nothing that a second format could overwrite. */
static bool is_same_file(const destination *a, const destination *b)
{
    return a->existing.st_dev == b->existing.st_dev && a->existing.st_ino == b->existing.st_ino &&
           strcmp(a->new_name, b->new_name) == 0 && !S_ISCHR(a->existing.st_mode);
}

tenon_status output_check(const options *chosen)
{
    destination found[FORMAT_COUNT] = {0};
    if (chosen->paths[FORMAT_PNG])
        TRY(picture_check());
    for (int format = 0; format < FORMAT_COUNT; ++format) {
        const char *path = chosen->paths[format];
        if (!path)
            continue;
        TRY(check_path(path, &found[format]));
        for (int earlier = 0; earlier < format; ++earlier) {
            const char *other = chosen->paths[earlier];
            if (other && strcmp(other, path) == 0)
                return REFUSE("%s is named for two formats", name_of(path));
            if (other && is_same_file(&found[earlier], &found[format]))
                return REFUSE("%s and %s are one file, which is named for two formats",
                              name_of(other), name_of(path));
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
