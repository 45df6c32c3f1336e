/* Memory that lasts for one operation. The caller holds the lock. */
#ifndef SANITIZER_ARENA_H
#define SANITIZER_ARENA_H

#include <stddef.h>

/* Gives zeroed memory, for a multiple of 8 bytes up to 32 KiB. It may stop. */
void *arena_take(size_t bytes);

/* Takes it all back, and keeps the pages for the next operation. */
void arena_clear(void);

/* Frees those pages. */
void arena_close(void);

#endif
