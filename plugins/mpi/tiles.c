#include "tiles.h"

#include "packing.h"
#include "shapes.h"

#include <stdlib.h>

/* A box as a strided array of words, which begins at word `at` of a field. */
typedef struct strided {
    int64_t at, extent[AXES], stride[AXES];
} strided;

/* Drops the axes of extent 1, and merges those that are contiguous with each other. That keeps the
 * order of the words, and makes the innermost loop as long as it can be. */
static strided simplify(const box *cells, const int64_t padded[AXES], int64_t cell_words)
{
    strided words = {.extent = {1, 1, 1}, .stride = {1, 0, 0}};
    int64_t cell_stride = cell_words;
    for (int axis = 0, last = -1; axis < AXES; cell_stride *= padded[axis++]) {
        const int64_t extent = cells->cells[axis] * (axis == 0 ? cell_words : 1);
        const int64_t stride = axis == 0 ? 1 : cell_stride;
        words.at += cells->first[axis] * cell_stride;
        if (extent == 1)
            continue;
        if (last < 0 || words.extent[last] * words.stride[last] != stride)
            words.stride[++last] = stride;
        words.extent[last] *= extent;
    }
    return words;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static uint32_t reciprocal(int64_t extent)
{
    return (uint32_t)((((int64_t)1 << HALO_RECIPROCAL_BITS) + extent - 1) / extent);
}

static void set_extents(halo_tile *tile, int64_t ni, int64_t nj, int64_t nk)
{
    tile->extent[0] = (uint16_t)ni;
    tile->extent[1] = (uint16_t)nj;
    tile->extent[2] = (uint16_t)nk;
    tile->words = (uint16_t)(ni * nj * nk);
    tile->reciprocal[0] = reciprocal(ni);
    tile->reciprocal[1] = reciprocal(nj);
}

/* Gives the number of tiles, and writes them unless `tiles` is null. */
static int64_t cut(const plan *self, strided words, int64_t packed_at, halo_tile *tiles)
{
    const int64_t *extent = words.extent, *stride = words.stride;
    int64_t most_words = packing_tile_words(self, stride[0] == 1 ? extent[0] : 1);
    int64_t step[AXES], count = 1;
    for (int axis = 0; axis < AXES; ++axis) {
        const int64_t pieces = (extent[axis] + most_words - 1) / most_words;
        step[axis] = (extent[axis] + pieces - 1) / pieces;
        count *= (extent[axis] + step[axis] - 1) / step[axis];
        most_words = pieces > 1 ? 1 : most_words / extent[axis];
    }
    for (int64_t k = 0; tiles && k < extent[2]; k += step[2]) {
        for (int64_t j = 0; j < extent[1]; j += step[1]) {
            for (int64_t i = 0; i < extent[0]; i += step[0]) {
                *tiles = (halo_tile){.field_at =
                                         words.at + i * stride[0] + j * stride[1] + k * stride[2],
                                     .packed_at = packed_at + (k * extent[1] + j) * extent[0] + i,
                                     .next_field = extent[0] * extent[1] * extent[2],
                                     .stride = {stride[0], stride[1], stride[2]}};
                set_extents(tiles++, least(step[0], extent[0] - i), least(step[1], extent[1] - j),
                            least(step[2], extent[2] - k));
            }
        }
    }
    return count;
}

static int64_t cut_all(const plan *self, int which, const box *boxes, size_t count,
                       const int64_t padded[AXES], halo_tile *tiles)
{
    const int64_t entry_words = self->cell_words * self->data.fields;
    const box *next = boxes;
    int64_t made = 0;
    for (const route *path = self->routes; path < self->routes + self->route_count; ++path) {
        int64_t entry = path->first[which];
        for (; next < boxes + count && next->rank == path->rank; entry += box_cells(next++))
            made += cut(self, simplify(next, padded, self->cell_words), entry * entry_words,
                        tiles ? tiles + made : NULL);
    }
    return made;
}

static int compare_places(const void *left, const void *right)
{
    const halo_tile *a = left, *b = right;
    return (a->field_at > b->field_at) - (a->field_at < b->field_at);
}

tenon_status tiles_make(plan *self, int which, const box *boxes, size_t count,
                        const int64_t padded[AXES])
{
    const int64_t tile_count = cut_all(self, which, boxes, count, padded, NULL);
    halo_tile *tiles = calloc((size_t)tile_count + 1, sizeof *tiles);
    if (!tiles)
        return NO_MEMORY("a plan's tiles");
    (void)cut_all(self, which, boxes, count, padded, tiles);
    /* Sort by address in the field. The end of a row shares a cache line with the start of the
     * next, so the two faces of axis 0 cost little more than one when their tiles alternate. */
    qsort(tiles, (size_t)tile_count, sizeof *tiles, compare_places);
    const tenon_status status =
        plan_upload(self, TENON_STRUCT(halo_tile), tile_count, tiles, &self->sides[which].table);
    free(tiles);
    return status;
}
