#include "jit/cache/trim.h"

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* A counter of the cache's size that processes can add to without a lock: the file's length is the
 * size in units, rounded up, and adding is appending. A network file system may lose an append in a
 * race, which the next listing of the folder corrects. */
#define COUNTER_FILE "tenon-tally"

enum {
    COUNTER_UNIT_BYTES = 4096,
    ABANDONED_SECONDS = 3600
};

typedef struct listed_entry {
    struct timespec used;
    uint64_t bytes;
    char name[HASH_HEX_BYTES + sizeof CACHE_ENTRY_SUFFIX];
} listed_entry;

typedef struct listing {
    text array; /* of listed_entry */
    size_t count;
    uint64_t bytes;
} listing;

/* What follows the name of an entry, or null if `name` does not begin with one. */
static const char *after_entry_name(const char *name)
{
    const size_t digits = strspn(name, "0123456789abcdef");
    const size_t suffix = strlen(CACHE_ENTRY_SUFFIX);
    return digits == HASH_HEX_BYTES - 1 && strncmp(name + digits, CACHE_ENTRY_SUFFIX, suffix) == 0
               ? name + digits + suffix
               : NULL;
}

static bool is_temporary_suffix(const char *rest)
{
    return *rest == '.' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789abcdef")];
}

static void visit(int folder, const char *name, time_t abandoned_before, listing *into)
{
    const char *rest = after_entry_name(name);
    struct stat file;
    if (!rest || fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(file.st_mode))
        return;
    if (is_temporary_suffix(rest) && file.st_mtime < abandoned_before)
        (void)unlinkat(folder, name, 0);
    if (*rest)
        return;
    listed_entry entry = {.used = file.st_mtim, .bytes = (uint64_t)file.st_size};
    memcpy(entry.name, name, (size_t)(rest - name));
    text_append(&into->array, &entry, sizeof entry);
    into->bytes += entry.bytes;
    ++into->count;
}

/* Lists the entries, and removes the temporary files that are older than `abandoned_before`. The
 * caller releases the array, even after a failure. */
static tenon_status list_entries(const cache_folder *folder, time_t abandoned_before, listing *into)
{
    const int descriptor = openat(folder->descriptor, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *stream = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!stream) {
        tenon_error_set("cannot list %s: %s", folder->path, strerror(errno));
        if (descriptor >= 0)
            close(descriptor);
        return TENON_ERROR_IO;
    }
    for (const struct dirent *each; (each = readdir(stream));)
        visit(folder->descriptor, each->d_name, abandoned_before, into);
    closedir(stream);
    return into->array.failed ? FAIL_NO_MEMORY() : TENON_OK;
}

static int compare_use(const void *left, const void *right)
{
    const struct timespec a = ((const listed_entry *)left)->used;
    const struct timespec b = ((const listed_entry *)right)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? -1 : 1;
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

static uint64_t units_of(uint64_t bytes)
{
    return bytes / COUNTER_UNIT_BYTES + (bytes % COUNTER_UNIT_BYTES != 0);
}

static void set_counter(const cache_folder *folder, uint64_t bytes)
{
    struct stat file;
    const int counter = cache_folder_open_file(folder, COUNTER_FILE, O_WRONLY, &file);
    if (counter >= 0 && ftruncate(counter, (off_t)units_of(bytes)) != 0)
        (void)unlinkat(folder->descriptor, COUNTER_FILE, 0);
    if (counter >= 0)
        close(counter);
}

/* Removes the least recently used entries until `low_bytes` remain, but keeps the newest entry if
 * it fits in `high_bytes`. If that is 0, all entries and temporary files go. */
static tenon_status trim(const cache_folder *folder, uint64_t low_bytes, uint64_t high_bytes)
{
    listing all = {0};
    const time_t abandoned_before = time(NULL) + (high_bytes > 0 ? -ABANDONED_SECONDS : 1);
    tenon_status status = list_entries(folder, abandoned_before, &all);
    listed_entry *entries = (void *)all.array.data;
    if (status == TENON_OK && entries)
        qsort(entries, all.count, sizeof *entries, compare_use);
    for (size_t i = 0; status == TENON_OK && entries && i < all.count; ++i) {
        if (high_bytes > 0 && all.bytes <= (i + 1 == all.count ? high_bytes : low_bytes))
            break;
        if (unlinkat(folder->descriptor, entries[i].name, 0) != 0 && errno != ENOENT)
            status = TENON_FAIL(TENON_ERROR_IO, "cannot remove %s/%s: %s", folder->path,
                                entries[i].name, strerror(errno));
        all.bytes -= entries[i].bytes;
    }
    if (status == TENON_OK)
        set_counter(folder, all.bytes);
    text_release(&all.array);
    return status;
}

/* Gives the cache's size by the counter. If the counter is new or cannot be written, gives
 * UINT64_MAX, which makes the caller list the folder. */
static uint64_t add_to_counter(const cache_folder *folder, uint64_t bytes)
{
    static const char zeros[256];
    struct stat file;
    const int counter =
        cache_folder_open_file(folder, COUNTER_FILE, O_WRONLY | O_CREAT | O_APPEND, &file);
    if (counter < 0)
        return UINT64_MAX;
    bool known = file.st_size > 0;
    for (uint64_t left = units_of(bytes), step; known && left > 0; left -= step) {
        step = left < sizeof zeros ? left : sizeof zeros;
        known = file_write_all(counter, zeros, step);
    }
    known = known && fstat(counter, &file) == 0;
    close(counter);
    return known ? (uint64_t)file.st_size * COUNTER_UNIT_BYTES : UINT64_MAX;
}

void trim_after_adding(const cache_folder *folder, uint64_t added_bytes, uint64_t limit_bytes)
{
    if (add_to_counter(folder, added_bytes) > limit_bytes &&
        trim(folder, limit_bytes - limit_bytes / 5, limit_bytes) != TENON_OK)
        tenon_log("cache: %s", tenon_last_error());
}

tenon_status tenon_cache_trim(uint64_t bytes)
{
    cache_folder folder;
    TRY(cache_folder_open(&folder, false));
    const tenon_status status = folder.descriptor < 0 ? TENON_OK : trim(&folder, bytes, bytes);
    cache_folder_close(&folder);
    return status;
}

tenon_status tenon_cache_describe(tenon_cache_info *info)
{
    REQUIRE(info);
    *info = (tenon_cache_info){0};
    cache_folder folder;
    TRY(cache_folder_limit(&info->limit_bytes));
    TRY(cache_folder_open(&folder, false));
    listing all = {0};
    const tenon_status status = folder.descriptor < 0 ? TENON_OK : list_entries(&folder, 0, &all);
    memcpy(info->folder, folder.path, strlen(folder.path));
    info->entries = all.count;
    info->bytes = all.bytes;
    text_release(&all.array);
    cache_folder_close(&folder);
    return status;
}
