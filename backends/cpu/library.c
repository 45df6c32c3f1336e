#include "library.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef MFD_EXEC
#define MFD_EXEC 0x10U /* Linux 6.3; earlier kernels refuse it */
#endif

static tenon_status fail_system(const char *what, const char *where)
{
    return TENON_FAIL(TENON_ERROR_IO, "cannot %s %s: %s", what, where, strerror(errno));
}

/* glibc answers dlopen with any library that it already has under that name. */
static bool name_is_taken(const char *path)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    if (library)
        (void)dlclose(library);
    return library != NULL;
}

static tenon_status write_and_load(int descriptor, const char *path, const char *bytes,
                                   uint64_t size, void **library)
{
    for (uint64_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return fail_system("write", path);
        done += written > 0 ? (uint64_t)written : 0;
    }
    *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return *library ? TENON_OK : TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "%s", dlerror());
}

/* Moves the descriptor up until its name is one that no loaded library has. The name holds the
 * process's number, not "self", since a debugger opens it too. */
static tenon_status name_descriptor(int *descriptor, char *path, size_t size)
{
    for (;;) {
        (void)snprintf(path, size, "/proc/%d/fd/%d", (int)getpid(), *descriptor);
        struct stat named;
        struct stat opened;
        if (stat(path, &named) != 0 || fstat(*descriptor, &opened) != 0)
            return fail_system("reach", path);
        if (named.st_dev != opened.st_dev || named.st_ino != opened.st_ino)
            return TENON_FAIL(TENON_ERROR_IO, "/proc belongs to another PID namespace");
        if (!name_is_taken(path))
            return TENON_OK;
        const int higher = fcntl(*descriptor, F_DUPFD_CLOEXEC, *descriptor + 1);
        if (higher < 0)
            return fail_system("duplicate", path);
        (void)close(*descriptor);
        *descriptor = higher;
    }
}

static tenon_status load_through_memory(const void *bytes, uint64_t size,
                                        tenon_backend_image *image)
{
    int descriptor = memfd_create("tenon-image", MFD_CLOEXEC | MFD_EXEC);
    if (descriptor < 0)
        descriptor = memfd_create("tenon-image", MFD_CLOEXEC);
    if (descriptor < 0)
        return fail_system("create", "a memory file");
    char path[64];
    tenon_status status = name_descriptor(&descriptor, path, sizeof path);
    if (status == TENON_OK)
        status = write_and_load(descriptor, path, bytes, size, &image->library);
    if (status == TENON_OK)
        image->descriptor = descriptor;
    else
        (void)close(descriptor);
    return status;
}

static tenon_status load_through_folder(const char *folder, const void *bytes, uint64_t size,
                                        tenon_backend_image *image)
{
    static _Atomic unsigned serial; /* keeps a name from recurring after its file is gone */
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/tenon-image-%u-XXXXXX", folder,
                   atomic_fetch_add(&serial, 1));
    const int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0)
        return fail_system("create a file in", folder);
    const tenon_status status = write_and_load(descriptor, path, bytes, size, &image->library);
    (void)unlink(path);
    (void)close(descriptor);
    return status;
}

tenon_status cpu_library_open(const void *bytes, uint64_t size, tenon_backend_image *image)
{
    image->descriptor = -1;
    const tenon_status status = load_through_memory(bytes, size, image);
    if (status == TENON_OK)
        return TENON_OK;
    char cause[512];
    (void)snprintf(cause, sizeof cause, "%s", tenon_last_error());

    /* Any of these may be read-only, or mounted without the right to execute. */
    const char *const folders[] = {secure_getenv("TMPDIR"), "/tmp", "/var/tmp", "/dev/shm"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; ++i) {
        if (folders[i] && *folders[i] &&
            load_through_folder(folders[i], bytes, size, image) == TENON_OK) {
            tenon_log("cpu: loaded an image through %s, since: %s", folders[i], cause);
            return TENON_OK;
        }
    }
    return TENON_FAIL(status,
                      "the image does not load\n  from memory: %s\n  from a temporary file: %s",
                      cause, tenon_last_error());
}

void cpu_library_close(tenon_backend_image *image)
{
    (void)dlclose(image->library);
    if (image->descriptor >= 0)
        (void)close(image->descriptor);
}
