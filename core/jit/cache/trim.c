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

/* Its length is the cache's size in units, rounded up. Appending needs no lock, and what a network
 * file system loses in a race is made good at the next listing. */
#define TALLY_FILE "tenon-tally"

enum {
    TALLY_UNIT_BYTES = 4096,
    ABANDONED_SECONDS = 3600
};

typedef struct listed {
    struct timespec used;
    uint64_t bytes;
    char name[HASH_HEX_BYTES + sizeof CACHE_ENTRY_SUFFIX];
} listed;

typedef struct listing {
    text array; /* of `listed` */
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

static bool is_draft_suffix(const char *rest)
{
    return *rest == '.' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789abcdef")];
}

static void visit(int folder, const char *name, time_t drafts_before, listing *into)
{
    const char *rest = after_entry_name(name);
    struct stat file;
    if (!rest || fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(file.st_mode))
        return;
    if (is_draft_suffix(rest) && file.st_mtime < drafts_before)
        (void)unlinkat(folder, name, 0);
    if (*rest)
        return;
    listed entry = {.used = file.st_mtim, .bytes = (uint64_t)file.st_size};
    memcpy(entry.name, name, (size_t)(rest - name));
    text_append(&into->array, &entry, sizeof entry);
    into->bytes += entry.bytes;
    ++into->count;
}

/* Removes on its way the drafts from before a time. The caller releases the array either way. */
static tenon_status list_entries(const cache_folder *folder, time_t drafts_before, listing *into)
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
        visit(folder->descriptor, each->d_name, drafts_before, into);
    closedir(stream);
    return into->array.failed ? FAIL_NO_MEMORY() : TENON_OK;
}

static int compare_use(const void *left, const void *right)
{
    const struct timespec a = ((const listed *)left)->used;
    const struct timespec b = ((const listed *)right)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? -1 : 1;
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

static uint64_t units_of(uint64_t bytes)
{
    return bytes / TALLY_UNIT_BYTES + (bytes % TALLY_UNIT_BYTES != 0);
}

static void set_tally(const cache_folder *folder, uint64_t bytes)
{
    struct stat file;
    const int tally = cache_folder_open_file(folder, TALLY_FILE, O_WRONLY, &file);
    if (tally >= 0 && ftruncate(tally, (off_t)units_of(bytes)) != 0)
        (void)unlinkat(folder->descriptor, TALLY_FILE, 0);
    if (tally >= 0)
        close(tally);
}

/* Goes down to `low_bytes`, but spares the newest entry if it is within `high_bytes`. */
static tenon_status trim(const cache_folder *folder, uint64_t low_bytes, uint64_t high_bytes)
{
    listing all = {0};
    const time_t drafts_before = time(NULL) + (high_bytes > 0 ? -ABANDONED_SECONDS : 1);
    tenon_status status = list_entries(folder, drafts_before, &all);
    listed *entries = (void *)all.array.data;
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
        set_tally(folder, all.bytes);
    text_release(&all.array);
    return status;
}

/* The bytes that the tally now stands for, or all there can be if it knows nothing. */
static uint64_t add_to_tally(const cache_folder *folder, uint64_t bytes)
{
    static const char zeros[256];
    struct stat file;
    const int tally =
        cache_folder_open_file(folder, TALLY_FILE, O_WRONLY | O_CREAT | O_APPEND, &file);
    if (tally < 0)
        return UINT64_MAX;
    bool known = file.st_size > 0;
    for (uint64_t left = units_of(bytes), step; known && left > 0; left -= step) {
        step = left < sizeof zeros ? left : sizeof zeros;
        known = file_write_all(tally, zeros, step);
    }
    known = known && fstat(tally, &file) == 0;
    close(tally);
    return known ? (uint64_t)file.st_size * TALLY_UNIT_BYTES : UINT64_MAX;
}

void trim_after_adding(const cache_folder *folder, uint64_t added_bytes, uint64_t limit_bytes)
{
    if (add_to_tally(folder, added_bytes) > limit_bytes &&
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
