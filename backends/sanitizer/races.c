#include "races.h"

#include "arena.h"

static const int kind_of_plane[PLANES] = {ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC, ACCESS_READ,
                                          ACCESS_ATOMIC};

static stamps *all;

__attribute__((noinline)) static stamps *open_page(page *on)
{
    stamps *self = arena_take(sizeof *self);
    *self = (stamps){.next = all, .page = on, .shift = WIDEST_SHIFT};
    return on->stamps = all = self;
}

static uint64_t *new_plane(int shift)
{
    return arena_take((PAGE_BYTES >> shift) * sizeof(uint64_t));
}

__attribute__((noinline)) static void narrow_cells(stamps *self, int shift)
{
    for (uint64_t **plane = self->planes; plane < self->planes + PLANES; ++plane) {
        if (!*plane)
            continue;
        uint64_t *narrow = new_plane(shift);
        for (int cell = 0; cell < PAGE_BYTES >> shift; ++cell)
            narrow[cell] = (*plane)[cell >> (self->shift - shift)];
        *plane = narrow;
    }
    self->shift = shift;
}

static uint64_t *cell_in(stamps *self, int plane, uint32_t cell)
{
    if (!self->planes[plane])
        self->planes[plane] = new_plane(self->shift);
    return &self->planes[plane][cell];
}

static bool find_rival(const stamps *self, uint32_t cell, int kind, uint64_t since,
                       earlier_access *rival)
{
    /* A write makes the clearest report, so its plane comes first. */
    static const int order[PLANES] = {ACCESS_WRITE, ACCESS_READ, ACCESS_ATOMIC, SECOND_READ,
                                      SECOND_ATOMIC};
#pragma GCC unroll 5
    for (int i = 0; i < PLANES; ++i) {
        const uint64_t *plane = self->planes[order[i]];
        if (!plane || !kinds_conflict(kind, kind_of_plane[order[i]]))
            continue;
        const uint64_t stamp = plane[cell] >> SITE_BITS;
        if (stamp >= since && stamp_is_unordered(stamp)) {
            *rival = (earlier_access){stamp, plane[cell] % (1U << SITE_BITS),
                                      kind_of_plane[order[i]], (int)(cell << self->shift)};
            return true;
        }
    }
    return false;
}

/* An access of an earlier group or visit stays, since it is unordered with all that follows. One
 * that is ordered before this gives way to it. */
static void keep(stamps *self, uint32_t cell, int kind, uint32_t site, uint64_t since)
{
    const uint64_t ours = here.stamp << SITE_BITS | site;
    uint64_t *kept = cell_in(self, kind, cell);
    const uint64_t stamp = *kept >> SITE_BITS;
    if (stamp < since || stamp == here.stamp || !stamp_is_unordered(stamp))
        *kept = ours;
    else if (stamp >= here.phase)
        *cell_in(self, kind == ACCESS_READ ? SECOND_READ : SECOND_ATOMIC, cell) = ours;
}

bool races_note(piece part, int kind, uint32_t site, uint64_t since, earlier_access *rival)
{
    stamps *self = part.page->stamps ? part.page->stamps : open_page(part.page);
    const int shift = __builtin_ctz(part.begin | part.end);
    if (shift < self->shift)
        narrow_cells(self, shift);
    for (uint32_t cell = part.begin >> self->shift; cell < part.end >> self->shift; ++cell) {
        if (find_rival(self, cell, kind, since, rival))
            return true;
        keep(self, cell, kind, site, since);
    }
    return false;
}

void races_end(void)
{
    for (; all; all = all->next)
        all->page->stamps = NULL;
}
