/* Memory that lasts for one operation. The caller holds the lock. */
#ifndef SANITIZER_ARENA_H
#define SANITIZER_ARENA_H

#include <stddef.h>

/* Gives zeroed memory, for a multiple of 8 bytes up to 32 KiB. It may stop. */
void *arena_take(size_t bytes);

/* Frees all that was taken. */
void arena_clear(void);

#endif
