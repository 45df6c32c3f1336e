#include "loader/plugin/backend_table.h"

#include "loader/plugin/elf_file.h"

#include <string.h>

typedef enum slot_group {
    MANDATORY,
    HOST_MEMORY,
    EVENTS
} slot_group;

#define SLOT(member, group)                             \
    {                                                   \
#member, offsetof(tenon_backend, member), group \
    }

/* The mandatory slots, and the optional ones that must be filled together. An optional slot that
 * depends on no other is not listed. */
static const struct slot {
    const char *name;
    size_t offset;
    slot_group group;
} slots[] = {
    SLOT(tag_check, MANDATORY),       SLOT(tag_rank, MANDATORY),
    SLOT(device_count, MANDATORY),    SLOT(device_describe, MANDATORY),
    SLOT(device_open, MANDATORY),     SLOT(device_close, MANDATORY),
    SLOT(memory_allocate, MANDATORY), SLOT(memory_release, MANDATORY),
    SLOT(stream_create, MANDATORY),   SLOT(stream_destroy, MANDATORY),
    SLOT(stream_sync, MANDATORY),     SLOT(upload, MANDATORY),
    SLOT(download, MANDATORY),        SLOT(copy, MANDATORY),
    SLOT(image_load, MANDATORY),      SLOT(image_unload, MANDATORY),
    SLOT(kernel_find, MANDATORY),     SLOT(kernel_release, MANDATORY),
    SLOT(launch, MANDATORY),          SLOT(host_allocate, HOST_MEMORY),
    SLOT(host_release, HOST_MEMORY),  SLOT(event_create, EVENTS),
    SLOT(event_destroy, EVENTS),      SLOT(event_record, EVENTS),
    SLOT(event_wait, EVENTS),         SLOT(event_sync, EVENTS),
    SLOT(event_elapsed, EVENTS),
};

enum {
    SLOT_COUNT = sizeof slots / sizeof *slots
};

static bool is_filled(const tenon_backend *table, const struct slot *slot)
{
    void (*function)(void);
    memcpy(&function, (const char *)table + slot->offset, sizeof function);
    return function != NULL;
}

static tenon_status check_slots(const tenon_backend *table)
{
    for (const struct slot *slot = slots; slot < slots + SLOT_COUNT; ++slot) {
        if (is_filled(table, slot))
            continue;
        if (slot->group == MANDATORY)
            return FAIL_BAD("lacks the mandatory slot %s in its backend table", slot->name);
        for (const struct slot *other = slots; other < slots + SLOT_COUNT; ++other) {
            if (other->group == slot->group && is_filled(table, other))
                return FAIL_BAD("has the slot %s but not %s in its backend table; they go together",
                                other->name, slot->name);
        }
    }
    return TENON_OK;
}

tenon_status backend_table_copy(const tenon_table *theirs, tenon_backend *ours)
{
    *ours = (tenon_backend){0};
    if (!theirs)
        return FAIL_BAD("has no backend table; name one with TENON_EXPORT_TABLE");
    if (theirs->major != TENON_ABI_MAJOR)
        return TENON_FAIL(TENON_ERROR_VERSION,
                          "has a backend table of version %u.%u, and this libtenon has %d.%d",
                          theirs->major, theirs->minor, TENON_ABI_MAJOR, TENON_ABI_MINOR);
    const size_t whole_slots = theirs->size_bytes - theirs->size_bytes % sizeof(void *);
    memcpy(ours, theirs, whole_slots < sizeof *ours ? whole_slots : sizeof *ours);
    ours->header.size_bytes = sizeof *ours;
    return check_slots(ours);
}
