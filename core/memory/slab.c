#include "memory/slab.h"

#include "memory/pool.h"

#include <stdlib.h>

enum {
    SLAB_RECORDS = 64
};

struct slab {
    _Atomic unsigned freed;
    struct allocation records[SLAB_RECORDS];
};

static void count_freed(struct slab *slab, unsigned records)
{
    if (atomic_fetch_add(&slab->freed, records) + records == SLAB_RECORDS)
        free(slab);
}

struct allocation *slab_allocate(struct slab_cache *self)
{
    struct allocation *record = NULL;
    lock_take(&self->lock);
    if (!self->open) {
        self->open = calloc(1, sizeof *self->open);
        self->taken = 0;
    }
    if (self->open) {
        record = &self->open->records[self->taken++];
        record->slab = self->open;
        if (self->taken == SLAB_RECORDS)
            self->open = NULL;
    }
    lock_give(&self->lock);
    return record;
}

void slab_free(struct allocation *record)
{
    count_freed(record->slab, 1);
}

void slab_cache_destroy(struct slab_cache *self)
{
    if (self->open)
        count_freed(self->open, SLAB_RECORDS - self->taken);
}
