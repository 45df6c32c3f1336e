/* The pool's records of its blocks, kept side by side. Made one at a time, they would lie among the
 * driver's own records, a few to a page, and visiting many would miss the TLB each time. */
#ifndef CORE_MEMORY_SHEETS_H
#define CORE_MEMORY_SHEETS_H

#include "base/lock.h"

struct allocation;

/* All zero is empty. Any thread may take and return records. */
struct sheets {
    struct lock lock;
    struct sheet *open; /* the one with records left to take, or null */
    unsigned taken;     /* from that */
};

/* A record that is zero but for its `sheet`, or null if the host has no memory. */
struct allocation *sheets_take(struct sheets *self);

/* A sheet is freed when all its records have come back. */
void sheets_return(struct allocation *record);

void sheets_destroy(struct sheets *self);

#endif
