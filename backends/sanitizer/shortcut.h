/* The fast path of the checks. A site's next access is nearly always sound, and on the same page as
 * its last, so the full check leaves behind what it has looked up. The caller holds the lock. */
#ifndef SANITIZER_SHORTCUT_H
#define SANITIZER_SHORTCUT_H

#include "history.h"
#include "objects.h"
#include "races.h"

/* Serves the aligned reads, or writes, of one size from one site, within a part of one page. */
typedef struct shortcut {
    const void *caller;
    uint32_t run, site;
    uint16_t bytes, room; /* of an access, and after the first that fits */
    uint32_t mask;        /* a bit for each of `bytes` */
    uintptr_t begin;      /* as the kernel sees it */
    page *page;
    const stamps *stamps; /* null if the object cannot race */
    use_bitmaps uses;     /* null for a shared array */
} shortcut;

enum {
    SHORTCUTS = 1024
};

extern shortcut shortcuts[2][SHORTCUTS]; /* for reads and for writes */
extern uint32_t shortcut_run;

static inline shortcut *shortcut_of(const void *caller, int kind)
{
    return &shortcuts[kind][(uintptr_t)caller / 8 % SHORTCUTS];
}

/* Forgets all shortcuts. */
void shortcuts_clear(void);

/* Follows a read or write that has passed every check, and that lay in this piece of an object. */
void shortcut_keep(const void *caller, uint32_t site, int kind, const object *in, uint64_t offset,
                   piece part);

static inline bool cell_is_ordered(uint64_t cell, uint64_t since)
{
    const uint64_t stamp = cell >> SITE_BITS;
    return stamp < since || !stamp_is_unordered(stamp);
}

/* The usual case of races_note: one whole cell, and no race. Otherwise it gives false. */
static inline __attribute__((always_inline)) bool shortcut_note_race(const shortcut *known,
                                                                     uint32_t begin, int kind)
{
    uint64_t *const *planes = known->stamps->planes;
    const uint64_t *writes = planes[ACCESS_WRITE], *reads = planes[ACCESS_READ];
    const uint32_t cell = begin >> known->stamps->shift;
    const uint64_t since = known->uses.seen ? 1 : here.shared_since;
    if (!planes[kind] || known->bytes != 1 << known->stamps->shift || planes[ACCESS_ATOMIC] ||
        (writes && !cell_is_ordered(writes[cell], since)))
        return false;
    if (kind == ACCESS_WRITE && planes[SECOND_READ] &&
        !cell_is_ordered(planes[SECOND_READ][cell], since))
        return false;
    if (reads && !cell_is_ordered(reads[cell], since))
        return kind == ACCESS_READ && reads[cell] >> SITE_BITS < here.phase;
    planes[kind][cell] = here.stamp << SITE_BITS | known->site;
    return true;
}

/* Does all that the full check would, or gives false and has done nothing. A window keeps an
 * address's place in its page. */
static inline __attribute__((always_inline)) bool shortcut_take(const void *caller, int kind,
                                                                uintptr_t address, size_t bytes)
{
    const shortcut *known = shortcut_of(caller, kind);
    if (known->caller != caller || known->run != shortcut_run || known->bytes != bytes ||
        address - known->begin > known->room || address & (bytes - 1) ||
        (kind == ACCESS_WRITE && loops_are_outside()))
        return false;
    const uint32_t begin = address % PAGE_BYTES, word = begin / 64;
    const uint64_t mask = (uint64_t)known->mask << begin % 64;
    uint64_t *unwritten = known->page->unwritten;
    const bool is_unwritten = unwritten && unwritten[word] & mask;
    const uint64_t fresh = known->uses.seen ? mask & ~known->uses.seen[word] : 0;
    if ((is_unwritten && (kind == ACCESS_READ || unwritten == all_unwritten)) ||
        (fresh && !known->uses.own) || (known->stamps && !shortcut_note_race(known, begin, kind)))
        return false;
    if (fresh) {
        known->uses.seen[word] |= fresh;
        known->uses.own[word] |= fresh;
    }
    if (is_unwritten)
        unwritten[word] &= ~mask;
    return true;
}

#endif
