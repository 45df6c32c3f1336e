#include "memory/sheets.h"

#include "memory/pool.h"

#include <stdlib.h>

enum {
    SHEET_RECORDS = 64
};

struct sheet {
    _Atomic unsigned spent;
    struct allocation records[SHEET_RECORDS];
};

static void spend(struct sheet *sheet, unsigned records)
{
    if (atomic_fetch_add(&sheet->spent, records) + records == SHEET_RECORDS)
        free(sheet);
}

struct allocation *sheets_take(struct sheets *self)
{
    struct allocation *record = NULL;
    lock_take(&self->lock);
    if (!self->open) {
        self->open = calloc(1, sizeof *self->open);
        self->taken = 0;
    }
    if (self->open) {
        record = &self->open->records[self->taken++];
        record->sheet = self->open;
        if (self->taken == SHEET_RECORDS)
            self->open = NULL;
    }
    lock_give(&self->lock);
    return record;
}

void sheets_return(struct allocation *record)
{
    spend(record->sheet, 1);
}

void sheets_destroy(struct sheets *self)
{
    if (self->open)
        spend(self->open, SHEET_RECORDS - self->taken);
}
