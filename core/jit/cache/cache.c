#include "jit/cache/cache.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/file.h"
#include "jit/cache/entry.h"
#include "jit/cache/trim.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define CLAIMS_FILE "tenon-claims"

enum {
    PATIENCE_SECONDS = 20, /* with a process that is stopped, or on a node that has gone */
    LONGEST_PAUSE_NANOSECONDS = 50000000,
    FRESH_SECONDS = 60 /* a use within this time of the last is not worth a write */
};

typedef struct file_name {
    char string[HASH_HEX_BYTES + 32];
} file_name;

static file_name name_entry(hash_digest key)
{
    file_name name;
    hash_to_hex(key, name.string);
    memcpy(name.string + HASH_HEX_BYTES - 1, CACHE_ENTRY_SUFFIX, sizeof CACHE_ENTRY_SUFFIX);
    return name;
}

static void log_fault(const cache *self, const char *verb, const char *name)
{
    tenon_log("cache: cannot %s %s/%s: %s", verb, self->folder.path, name, strerror(errno));
}

void cache_open(cache *self)
{
    self->claims = self->folder.descriptor = -1;
    if (cache_folder_limit(&self->limit_bytes) != TENON_OK)
        tenon_log("cache: keeping the default limit: %s", tenon_last_error());
    if (self->limit_bytes > 0 && cache_folder_open(&self->folder, true) != TENON_OK)
        tenon_log("cache: not in use: %s", tenon_last_error());
}

void cache_close(cache *self)
{
    if (self->claims >= 0)
        close(self->claims);
    cache_folder_close(&self->folder);
}

bool cache_fetch(const cache *self, hash_digest key, text *bytes)
{
    if (self->folder.descriptor < 0)
        return false;
    const file_name name = name_entry(key);
    struct stat file;
    const int descriptor = cache_folder_open_file(&self->folder, name.string, O_RDONLY, &file);
    if (descriptor < 0) {
        if (errno != ENOENT)
            log_fault(self, "use", name.string);
        return false;
    }
    const bool read =
        file.st_size <= CACHE_ENTRY_MAX_BYTES &&
        file_read_all(descriptor, name.string, CACHE_ENTRY_MAX_BYTES, bytes) == TENON_OK;
    if (read && time(NULL) - file.st_mtime > FRESH_SECONDS)
        (void)futimens(descriptor, NULL);
    close(descriptor);
    return read;
}

/* A record lock on one byte of one file. Unlike a lock file it ends with its process, and unlike
 * flock() it does not pass to a forked child. */
void cache_claim(cache *self, hash_digest key)
{
    if (self->folder.descriptor < 0)
        return;
    struct stat file;
    self->claims = cache_folder_open_file(&self->folder, CLAIMS_FILE, O_RDWR | O_CREAT, &file);
    uint32_t place = 0;
    memcpy(&place, key.byte, sizeof place);
    struct flock byte = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = place / 2, .l_len = 1};
    const int64_t deadline = clock_nanoseconds() + PATIENCE_SECONDS * (int64_t)1000000000;
    for (long pause = 1000000; self->claims >= 0 && fcntl(self->claims, F_SETLK, &byte) != 0;) {
        if ((errno != EAGAIN && errno != EACCES) || clock_nanoseconds() > deadline) {
            log_fault(self, "lock", CLAIMS_FILE);
            return;
        }
        nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
        pause += pause < LONGEST_PAUSE_NANOSECONDS ? pause / 2 : 0;
        /* Those who wait for an entry then load it together, not in turn. */
        if (faccessat(self->folder.descriptor, name_entry(key).string, F_OK, 0) == 0)
            return;
    }
}

/* Processes on other nodes may have the same number, so the name also takes from the clock. There
 * is no fsync: an entry that a crash tears fails its checksum. */
static bool write_entry(const cache *self, const char *name, span bytes)
{
    char draft[sizeof(file_name) + 20];
    snprintf(draft, sizeof draft, "%s.%" PRIx64, name,
             (uint64_t)clock_nanoseconds() ^ (uint64_t)getpid() << 40);
    struct stat file;
    const int folder = self->folder.descriptor;
    const int descriptor =
        cache_folder_open_file(&self->folder, draft, O_WRONLY | O_CREAT | O_EXCL, &file);
    bool done = descriptor >= 0 && file_write_all(descriptor, bytes.start, bytes.length);
    done = descriptor >= 0 && close(descriptor) == 0 && done;
    done = done && renameat(folder, draft, folder, name) == 0;
    if (!done)
        log_fault(self, "write", name);
    if (!done && descriptor >= 0)
        (void)unlinkat(folder, draft, 0);
    return done;
}

/* Writing past RLIMIT_FSIZE would raise a signal that ends the process. */
static bool fits(const cache *self, size_t size)
{
    struct rlimit files;
    return size <= self->limit_bytes &&
           (getrlimit(RLIMIT_FSIZE, &files) != 0 || size <= files.rlim_cur);
}

void cache_publish(const cache *self, hash_digest key, span bytes)
{
    if (self->folder.descriptor < 0)
        return;
    if (!fits(self, bytes.length))
        tenon_log("cache: an entry of %zu bytes is too large to keep", bytes.length);
    else if (write_entry(self, name_entry(key).string, bytes))
        trim_after_adding(&self->folder, bytes.length, self->limit_bytes);
}
