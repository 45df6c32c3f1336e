/* The sanitizer backend: the cpu backend with checks round its slots. Its objects hold those of the
 * cpu backend, whose functions have the slots' own names. All the state of the checks is global,
 * since an image's calls carry no context, and one lock guards it.
 *
 *   launch.c, transfer.c   run one operation under the lock
 *   access.c               decides each access of a kernel, by shortcut.h or with the help of
 *   objects.c, private.c     what the kernel may reach
 *   loops.c, races.c         where the kernel is, and what its earlier visits did
 *   pages.c                  which bytes have been written
 *   streams.c, history.c     which streams are ordered, and what each has used
 *   report.c               words a fault, with lines from debug_info.c */
#ifndef SANITIZER_SANITIZER_H
#define SANITIZER_SANITIZER_H

#include "../cpu/backend.h"
#include "dialect/tn_checks.h"

#include <tenon/backend/checker.h>

#include <stdbool.h>

enum {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_ATOMIC,
    ACCESS_KINDS = 3
};

static inline bool kinds_conflict(int a, int b)
{
    return a != b || a == ACCESS_WRITE;
}

void sanitizer_lock(void);
void sanitizer_unlock(void);

/* Calls `work`, which may leave through sanitizer_stop, and gives the status that it stopped with.
 * The caller holds the lock. */
tenon_status sanitizer_try(void (*work)(void *), void *argument);
_Noreturn void sanitizer_stop(tenon_status status);

/* Gives what an allocator returned, or stops for want of memory if that is null. */
void *sanitizer_need(void *memory);

/* Gives an array with room for one more than its `count` elements, or stops. */
void *sanitizer_grow(void *array, size_t count, size_t *capacity, size_t element_bytes);

/* A slot that stands in for the cpu backend's. */
#define CHECKED_SLOT(slot) __typeof__(slot) checked_##slot

CHECKED_SLOT(memory_allocate);
CHECKED_SLOT(memory_release);
CHECKED_SLOT(stream_create);
CHECKED_SLOT(stream_destroy);
CHECKED_SLOT(stream_sync);
CHECKED_SLOT(upload);
CHECKED_SLOT(download);
CHECKED_SLOT(copy);
CHECKED_SLOT(image_load);
CHECKED_SLOT(image_unload);
CHECKED_SLOT(kernel_find);
CHECKED_SLOT(kernel_release);
CHECKED_SLOT(launch);
CHECKED_SLOT(event_create);
CHECKED_SLOT(event_destroy);
CHECKED_SLOT(event_record);
CHECKED_SLOT(event_wait);
CHECKED_SLOT(event_sync);

#endif
