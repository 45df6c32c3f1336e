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
    CLAIM_TIMEOUT_SECONDS = 20, /* the holder may be stopped, or its node gone */
    LONGEST_PAUSE_NANOSECONDS = 50000000,
    TOUCH_INTERVAL_SECONDS = 60 /* a hit updates an entry's time at most this often */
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

static void log_failure(const cache *self, const char *verb, const char *name)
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
    if (self->claims >= 0) {
        /* Closing is not enough if the process has forked, since the child shares the lock. */
        struct flock all = {.l_type = F_UNLCK, .l_whence = SEEK_SET};
        (void)fcntl(self->claims, F_OFD_SETLK, &all);
        close(self->claims);
    }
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
            log_failure(self, "use", name.string);
        return false;
    }
    const bool read =
        file.st_size <= CACHE_ENTRY_MAX_BYTES &&
        file_read_all(descriptor, name.string, CACHE_ENTRY_MAX_BYTES, bytes) == TENON_OK;
    if (read && time(NULL) - file.st_mtime > TOUCH_INTERVAL_SECONDS)
        (void)futimens(descriptor, NULL);
    close(descriptor);
    return read;
}

/* A claim is a lock on one byte of the claims file, at an offset that comes from the key. Unlike a
 * lock file, it ends if its process dies. It is an open file description lock, which belongs to
 * this descriptor: a classic F_SETLK lock belongs to the process, so it would not exclude other
 * threads, and their closing the file would release it. The two kinds exclude each other. */
void cache_claim(cache *self, hash_digest key)
{
    if (self->folder.descriptor < 0)
        return;
    struct stat file;
    self->claims = cache_folder_open_file(&self->folder, CLAIMS_FILE, O_RDWR | O_CREAT, &file);
    uint32_t place = 0;
    memcpy(&place, key.byte, sizeof place);
    struct flock byte = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = place / 2, .l_len = 1};
    const int64_t deadline = clock_nanoseconds() + CLAIM_TIMEOUT_SECONDS * (int64_t)1000000000;
    for (long pause = 1000000; self->claims >= 0 && fcntl(self->claims, F_OFD_SETLK, &byte) != 0;) {
        if ((errno != EAGAIN && errno != EACCES) || clock_nanoseconds() > deadline) {
            log_failure(self, "lock", CLAIMS_FILE);
            return;
        }
        nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
        pause += pause < LONGEST_PAUSE_NANOSECONDS ? pause / 2 : 0;
        /* Once the entry exists no claim is needed, so the waiters load it together, not in
         * turn. */
        if (faccessat(self->folder.descriptor, name_entry(key).string, F_OK, 0) == 0)
            return;
    }
}

/* Writes a temporary file and renames it. Its name includes the time, since processes on other
 * nodes may have the same ID. There is no fsync: an entry that a crash leaves incomplete fails its
 * checksum. */
static bool write_entry(const cache *self, const char *name, span bytes)
{
    char temporary[sizeof(file_name) + 20];
    snprintf(temporary, sizeof temporary, "%s.%" PRIx64, name,
             (uint64_t)clock_nanoseconds() ^ (uint64_t)getpid() << 40);
    struct stat file;
    const int folder = self->folder.descriptor;
    const int descriptor =
        cache_folder_open_file(&self->folder, temporary, O_WRONLY | O_CREAT | O_EXCL, &file);
    bool done = descriptor >= 0 && file_write_all(descriptor, bytes.start, bytes.length);
    done = descriptor >= 0 && close(descriptor) == 0 && done;
    done = done && renameat(folder, temporary, folder, name) == 0;
    if (!done)
        log_failure(self, "write", name);
    if (!done && descriptor >= 0)
        (void)unlinkat(folder, temporary, 0);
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
