#include "border.h"

#include "field.h"
#include "ghosts.h"

static int64_t offset_of(const grid *mesh, int64_t patch)
{
    return field_offset(mesh, (home){patch, 0});
}

/* Moves the origin of the links to this rank's first patch, and counts those that lead elsewhere.
 * These become complements of their first form, shifted past NO_LINK. */
static int64_t localise(const grid *mesh, share mine, int64_t *links)
{
    const int64_t first = offset_of(mesh, mine.first) << LINK_SHIFT;
    const int64_t end = offset_of(mesh, mine.first + mine.count) << LINK_SHIFT;
    int64_t foreign = 0;
    for (int cell = 0; cell < grid_patch_cells(mesh, 1); ++cell) {
        const int64_t link = links[cell];
        const bool is_foreign = link != NO_LINK && (link < first || link >= end);
        links[cell] = is_foreign ? ~link + NO_LINK : link == NO_LINK ? link : link - first;
        foreign += is_foreign;
    }
    return foreign;
}

/* Gives a foreign cell the next place among the imported ones, and the link to that. */
static int64_t add_import(const grid *mesh, share mine, int64_t link, border *self)
{
    const int cells = grid_patch_cells(mesh, 0), variables = mesh->axes + 2;
    const int64_t number = self->import_count / variables;
    const int64_t place = field_offset(mesh, (home){mine.count + number / cells, number % cells});
    for (int v = 0; v < variables; ++v)
        self->imports[self->import_count++] =
            (import){(link >> LINK_SHIFT) + v * cells, place + v * cells};
    return place << LINK_SHIFT | (link & ((1 << LINK_SHIFT) - 1));
}

static void defer_foreign_links(const grid *mesh, share mine, border *self)
{
    const int padded = grid_patch_cells(mesh, 1);
    int64_t *late = self->late_links;
    for (int64_t patch = 0; patch < mine.count; ++patch) {
        if (patch >= self->inner.first && patch < self->inner.first + self->inner.count)
            continue;
        for (int cell = 0; cell < padded; ++cell) {
            int64_t *link = &self->links[patch * padded + cell];
            *late++ = *link < NO_LINK ? add_import(mesh, mine, ~(*link - NO_LINK), self) : NO_LINK;
            *link = *link < NO_LINK ? NO_LINK : *link;
        }
    }
}

tenon_status border_find(const grid *mesh, share mine, border *found)
{
    const int padded = grid_patch_cells(mesh, 1), cells = grid_patch_cells(mesh, 0);
    int64_t foreign = 0, run = 0;
    *found = (border){0};
    ALLOCATE(found->links, mine.count * padded);
    for (int64_t patch = 0; patch < mine.count; ++patch) {
        int64_t *links = found->links + patch * padded;
        ghosts_link_patch(mesh, mine.first + patch, links);
        const int64_t count = localise(mesh, mine, links);
        foreign += count;
        run = count > 0 ? 0 : run + 1;
        if (run > found->inner.count)
            found->inner = (share){patch + 1 - run, run};
    }
    found->state_values = offset_of(mesh, mine.count + (foreign + cells - 1) / cells);
    ALLOCATE(found->imports, foreign * (mesh->axes + 2));
    ALLOCATE(found->late_links, (mine.count - found->inner.count) * padded);
    defer_foreign_links(mesh, mine, found);
    return TENON_OK;
}

void border_release(border *self)
{
    free(self->links);
    free(self->late_links);
    free(self->imports);
}
