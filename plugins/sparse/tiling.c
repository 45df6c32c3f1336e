#include "tiling.h"

enum {
    SECTION_ALIGNMENT = 128
};

static tenon_type element_type(section which)
{
    switch (which) {
    case TILES:
        return TENON_STRUCT(sparse_tile);
    case STARTS:
        return TENON_U16;
    case ROW_ENDS:
        return TENON_U8;
    case PACKED:
        return TENON_U64;
    default:
        return TENON_STRUCT(sparse_long_row);
    }
}

/* A walk over a pattern's tiles. It starts as zeros, apart from `source`. */
typedef struct walk {
    const pattern *source;
    sparse_tile tile;    /* the latest */
    int64_t first_entry; /* of that tile */
    int64_t next_row, next_entry;
    int64_t tiles, long_rows, partials, packed_bytes; /* so far, with that tile */
} walk;

/* Finds the least of `count` elements, and gives the bytes to pack each in. */
static int16_t find_width(index_list list, int64_t first, int32_t count, int64_t *least)
{
    int64_t low = count > 0 ? index_at(list, first) : 0, high = low;
    for (int32_t k = 1; k < count; ++k) {
        const int64_t value = index_at(list, first + k);
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    *least = low;
    return high > UINT32_MAX ? 8 : high - low > UINT16_MAX ? 4 : 2;
}

/* Takes the next piece of a long row, or else as many whole rows as fit. */
static void take_rows(walk *at)
{
    const index_list offsets = at->source->offsets;
    const int64_t begin = index_at(offsets, at->next_row),
                  end = index_at(offsets, at->next_row + 1);
    const int64_t limit = at->next_entry + SPARSE_TILE_ENTRIES;
    at->tile = (sparse_tile){.first_row = at->next_row, .partial = -1};
    if (end - begin > SPARSE_TILE_ENTRIES) {
        at->long_rows += at->next_entry == begin;
        at->tile.partial = (int32_t)at->partials++;
        at->tile.rows = 1;
        at->next_entry = end < limit ? end : limit;
        at->next_row += at->next_entry == end;
        return;
    }
    while (at->tile.rows < SPARSE_TILE_ROWS && at->next_row < at->source->rows &&
           index_at(offsets, at->next_row + 1) <= limit) {
        ++at->tile.rows;
        ++at->next_row;
    }
    at->next_entry = index_at(offsets, at->next_row);
}

/* Moves on to the next tile. False if there is none. */
static bool step(walk *at)
{
    const pattern *source = at->source;
    sparse_tile *tile = &at->tile;
    if (at->next_row == source->rows)
        return false;
    at->first_entry = at->next_entry;
    take_rows(at);
    tile->entries = (int32_t)(at->next_entry - at->first_entry);
    tile->column_bytes =
        find_width(source->indices, at->first_entry, tile->entries, &tile->least_column);
    tile->least_position = at->first_entry;
    if (source->positions.elements) {
        tile->position_bytes =
            find_width(source->positions, at->first_entry, tile->entries, &tile->least_position);
        if (tile->column_bytes == 8 || tile->position_bytes == 8)
            tile->column_bytes = tile->position_bytes = 8;
    }
    tile->packed_at = at->packed_bytes;
    at->packed_bytes += SPARSE_PACKED_BYTES(tile->entries, tile->column_bytes) +
                        SPARSE_PACKED_BYTES(tile->entries, tile->position_bytes);
    ++at->tiles;
    return true;
}

tiling tiling_measure(const pattern *source, int64_t *end_bytes)
{
    walk at = {.source = source};
    while (step(&at))
        continue;
    tiling made = {.counts = {[TILES] = at.tiles,
                              [STARTS] = SPARSE_STARTS_AT(source->rows, at.tiles),
                              [ROW_ENDS] = at.tiles * SPARSE_ITEMS,
                              [PACKED] = at.packed_bytes / (int64_t)sizeof(uint64_t),
                              [LONG_ROWS] = at.long_rows},
                   .partials = at.partials};
    for (section which = 0; which < SECTION_COUNT; ++which) {
        const int64_t bytes = made.counts[which] * (int64_t)tenon_type_size(element_type(which));
        made.offset_bytes[which] = *end_bytes;
        *end_bytes += (bytes + SECTION_ALIGNMENT - 1) / SECTION_ALIGNMENT * SECTION_ALIGNMENT;
    }
    return made;
}

/* Packs the tile's part of a list at `to`, and gives the end of what it wrote. */
static char *pack(void *to, const walk *at, index_list list, int64_t least, int bytes)
{
    for (int32_t k = 0; k < at->tile.entries && bytes > 0; ++k) {
        const int64_t distance = index_at(list, at->first_entry + k) - least;
        if (bytes == 2)
            ((uint16_t *)to)[k] = (uint16_t)distance;
        else if (bytes == 4)
            ((uint32_t *)to)[k] = (uint32_t)distance;
        else
            ((int64_t *)to)[k] = distance;
    }
    return (char *)to + SPARSE_PACKED_BYTES(at->tile.entries, bytes);
}

static void write_rows(const walk *at, uint16_t *starts, uint8_t *row_ends)
{
    const sparse_tile *tile = &at->tile;
    for (int32_t r = 1; r <= tile->rows; ++r) {
        const int64_t end =
            r == tile->rows ? tile->entries
                            : index_at(at->source->offsets, tile->first_row + r) - at->first_entry;
        starts[r] = (uint16_t)end;
        if (end > 0)
            row_ends[(end - 1) / SPARSE_STRIP] |= (uint8_t)(1 << (end - 1) % SPARSE_STRIP);
    }
}

void tiling_write(const tiling *self, const pattern *source, char *image)
{
    sparse_tile *tiles = (void *)(image + self->offset_bytes[TILES]);
    uint16_t *starts = (void *)(image + self->offset_bytes[STARTS]);
    uint8_t *row_ends = (void *)(image + self->offset_bytes[ROW_ENDS]);
    sparse_long_row *long_rows = (void *)(image + self->offset_bytes[LONG_ROWS]);
    walk at = {.source = source};
    for (int64_t number = 0; step(&at); ++number) {
        const sparse_tile tile = tiles[number] = at.tile;
        write_rows(&at, starts + SPARSE_STARTS_AT(tile.first_row, number),
                   row_ends + number * SPARSE_ITEMS);
        char *columns = image + self->offset_bytes[PACKED] + tile.packed_at;
        char *positions = pack(columns, &at, source->indices, tile.least_column, tile.column_bytes);
        (void)pack(positions, &at, source->positions, tile.least_position, tile.position_bytes);
        if (tile.partial < 0)
            continue;
        sparse_long_row *cut = &long_rows[at.long_rows - 1];
        if (cut->partials == 0)
            *cut = (sparse_long_row){.row = tile.first_row, .first_partial = tile.partial};
        ++cut->partials;
    }
}

tenon_buffer tiling_array(const tiling *self, section which, tenon_buffer memory)
{
    memory.offset_bytes += (uint64_t)self->offset_bytes[which];
    memory.count = self->counts[which];
    memory.type = element_type(which);
    return memory;
}
