#include "jit/cache/folder.h"

#include "base/environment.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_LIMIT_BYTES ((uint64_t)1 << 30)

tenon_status cache_folder_limit(uint64_t *limit_bytes)
{
    return environment_get_bytes("TENON_CACHE_BYTES", DEFAULT_LIMIT_BYTES, limit_bytes);
}

/* The XDG specification says to ignore a relative path. Only TENON_CACHE_DIR may be one. */
static tenon_status choose_path(char path[PATH_MAX])
{
    static const struct {
        const char *variable, *below;
    } choices[] = {
        {"TENON_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/tenon"}, {"HOME", "/.cache/tenon"}};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; ++i) {
        const char *value = environment_get(choices[i].variable);
        if (!value || (i > 0 && *value != '/'))
            continue;
        if (snprintf(path, PATH_MAX, "%s%s", value, choices[i].below) >= PATH_MAX - 32)
            return TENON_FAIL(TENON_ERROR_IO, "%s is too long for a path", choices[i].variable);
        return TENON_OK;
    }
    return TENON_FAIL(TENON_ERROR_IO, "the cache has no folder: TENON_CACHE_DIR is not set, and "
                                      "neither XDG_CACHE_HOME nor HOME is an absolute path");
}

static bool is_private(const struct stat *file)
{
    return file->st_uid == geteuid() && !(file->st_mode & (S_IWGRP | S_IWOTH));
}

static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
    (void)mkdir(path, S_IRWXU);
}

/* Leaves the descriptor at -1 if the folder is missing or is not private. */
static tenon_status open_if_private(cache_folder *folder, bool create, bool *is_shared)
{
    const int flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
    folder->descriptor = open(folder->path, flags);
    if (folder->descriptor < 0 && errno == ENOENT && create) {
        make_folders(folder->path);
        const int cause = errno;
        folder->descriptor = open(folder->path, flags);
        errno = cause;
    }
    *is_shared = false;
    if (folder->descriptor < 0 && errno == ENOENT && !create)
        return TENON_OK;
    if (folder->descriptor < 0)
        return TENON_FAIL(TENON_ERROR_IO, "cannot open the cache's folder %s: %s", folder->path,
                          strerror(errno));
    struct stat opened;
    *is_shared = fstat(folder->descriptor, &opened) != 0 || !is_private(&opened);
    if (*is_shared)
        cache_folder_close(folder);
    return TENON_OK;
}

tenon_status cache_folder_open(cache_folder *folder, bool create)
{
    bool is_shared = false;
    folder->descriptor = -1;
    TRY(choose_path(folder->path));
    TRY(open_if_private(folder, create, &is_shared));
    if (!is_shared)
        return TENON_OK;
    const size_t length = strlen(folder->path);
    snprintf(folder->path + length, PATH_MAX - length, "/tenon-%u", (unsigned)geteuid());
    TRY(open_if_private(folder, create, &is_shared));
    if (is_shared)
        return TENON_FAIL(TENON_ERROR_IO,
                          "other users can write to %s, so code in it cannot be trusted\n"
                          "remove it, or set TENON_CACHE_DIR to a folder of your own",
                          folder->path);
    return TENON_OK;
}

void cache_folder_close(cache_folder *folder)
{
    if (folder->descriptor >= 0)
        close(folder->descriptor);
    folder->descriptor = -1;
}

int cache_folder_open_file(const cache_folder *folder, const char *name, int flags,
                           struct stat *file)
{
    const int descriptor = openat(folder->descriptor, name,
                                  flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, S_IRUSR | S_IWUSR);
    if (descriptor < 0 ||
        (fstat(descriptor, file) == 0 && S_ISREG(file->st_mode) && is_private(file)))
        return descriptor;
    close(descriptor);
    errno = EPERM;
    return -1;
}
