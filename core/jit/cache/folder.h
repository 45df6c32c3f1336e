/* Where the cache is, how large it may be, and what its files are called. */
#ifndef CORE_JIT_CACHE_FOLDER_H
#define CORE_JIT_CACHE_FOLDER_H

#include <tenon/tenon.h>

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

/* An entry's name is its key in hexadecimal, and then this. While it is being written, the name has
 * a further dot and a hexadecimal number. */
#define CACHE_ENTRY_SUFFIX ".tenon"

typedef struct cache_folder {
    int descriptor; /* files are opened relative to it, so the checked folder cannot be swapped */
    char path[PATH_MAX];
} cache_folder;

/* From TENON_CACHE_BYTES, as environment_get_bytes reads it. */
tenon_status cache_folder_limit(uint64_t *limit_bytes);

/* Opens the cache's folder, which only this user may be able to write to. Without `create`, a
 * missing folder gives TENON_OK. The descriptor is then -1, as it is after a failure. */
tenon_status cache_folder_open(cache_folder *folder, bool create);

void cache_folder_close(cache_folder *folder);

/* Opens a regular file in the folder, if only this user can write to it. Gives the descriptor, or
 * -1 with errno set. */
int cache_folder_open_file(const cache_folder *folder, const char *name, int flags,
                           struct stat *file);

#endif
