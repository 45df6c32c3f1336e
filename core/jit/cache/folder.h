/* Where the cache is, how large it may be, and what its files are called. */
#ifndef CORE_JIT_CACHE_FOLDER_H
#define CORE_JIT_CACHE_FOLDER_H

#include <tenon/tenon.h>

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

/* After the key in hexadecimal. A draft has a further dot and a number. */
#define CACHE_ENTRY_SUFFIX ".tenon"

typedef struct cache_folder {
    int descriptor; /* through which every file is reached, so that the check of it holds */
    char path[PATH_MAX];
} cache_folder;

/* From TENON_CACHE_BYTES, as environment_get_bytes reads it. */
tenon_status cache_folder_limit(uint64_t *limit_bytes);

/* Opens a folder that only this user can write. Unless `create`, a missing one is no failure, and
 * gives the descriptor -1, as a failure does. */
tenon_status cache_folder_open(cache_folder *folder, bool create);

void cache_folder_close(cache_folder *folder);

/* Opens a plain file that only this user can write. If -1, errno says why. */
int cache_folder_open_file(const cache_folder *folder, const char *name, int flags,
                           struct stat *file);

#endif
