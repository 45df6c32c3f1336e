#include "library.h"
#include "system_error.h"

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

enum {
    /* A debugger that attaches later reads an image through its descriptor. So some images keep
     * theirs, but few enough that the application does not miss them. */
    MAX_KEPT_DESCRIPTORS = 8,
    INODE_BITS = 64,
    DESCRIPTOR_PATH_BYTES = 2 * INODE_BITS + 64
};

static _Atomic unsigned kept_descriptors;

static tenon_status fail_system(const char *what, const char *where)
{
    return cpu_fail_system(TENON_ERROR_IO, errno, what, where);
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
    if (*library)
        return TENON_OK;
    tenon_error_set("%s", dlerror());
    /* dlopen needs a descriptor of its own, and tells its cause only in the user's language. */
    const int another = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (another < 0)
        return fail_system("load", "an image");
    (void)close(another);
    return TENON_ERROR_BAD_PLUGIN;
}

/* glibc answers dlopen with any library that it already has under that name, and descriptors'
 * numbers recur. So the name also spells the file's inode, in path steps that lead nowhere. It
 * holds the process's number, not "self", since a debugger opens it too. */
static tenon_status name_descriptor(int descriptor, char path[DESCRIPTOR_PATH_BYTES])
{
    struct stat opened;
    if (fstat(descriptor, &opened) != 0)
        return fail_system("examine", "a memory file");
    char steps[2 * INODE_BITS + 1] = "";
    char *end = steps;
    for (uint64_t bits = opened.st_ino; bits > 0; bits /= 2)
        end = stpcpy(end, bits % 2 ? "./" : "//");
    (void)snprintf(path, DESCRIPTOR_PATH_BYTES, "/proc/%d/fd/%s%d", (int)getpid(), steps,
                   descriptor);
    struct stat named;
    if (stat(path, &named) != 0)
        return fail_system("reach", "/proc/PID/fd");
    if (named.st_dev != opened.st_dev || named.st_ino != opened.st_ino)
        return TENON_FAIL(TENON_ERROR_IO, "/proc belongs to another PID namespace");
    return TENON_OK;
}

static bool may_keep_descriptor(void)
{
    if (atomic_fetch_add(&kept_descriptors, 1) < MAX_KEPT_DESCRIPTORS)
        return true;
    atomic_fetch_sub(&kept_descriptors, 1);
    return false;
}

static tenon_status load_through_memory(const void *bytes, uint64_t size,
                                        tenon_backend_image *image)
{
    int descriptor = memfd_create("tenon-image", MFD_CLOEXEC | MFD_EXEC);
    if (descriptor < 0)
        descriptor = memfd_create("tenon-image", MFD_CLOEXEC);
    if (descriptor < 0)
        return fail_system("create", "a memory file");
    char path[DESCRIPTOR_PATH_BYTES];
    tenon_status status = name_descriptor(descriptor, path);
    if (status == TENON_OK)
        status = write_and_load(descriptor, path, bytes, size, &image->library);
    if (status == TENON_OK && may_keep_descriptor())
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
    /* A file in a folder would need a descriptor and memory too. */
    if (status == TENON_OK || status == TENON_ERROR_OUT_OF_MEMORY)
        return status;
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
    if (image->descriptor < 0)
        return;
    (void)close(image->descriptor);
    atomic_fetch_sub(&kept_descriptors, 1);
}
