#include "base/map.h"

#include "base/error.h"

#include <stdlib.h>

struct map_entry {
    uint64_t key;
    uint32_t value;
};

/* The key's entry, or the vacant one that it would take. */
static struct map_entry *probe(const struct map *map, uint64_t key)
{
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t mixed = key * golden;
    size_t at = ((mixed ^ mixed >> 32) * golden) >> (64 - __builtin_ctzll(map->capacity));
    while (map->entries[at].key && map->entries[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static tenon_status grow(struct map *map)
{
    struct map larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    larger.entries = calloc(larger.capacity, sizeof *larger.entries);
    if (!larger.entries)
        return FAIL_NO_MEMORY();
    for (size_t i = 0; i < map->capacity; ++i) {
        if (map->entries[i].key)
            *probe(&larger, map->entries[i].key) = map->entries[i];
    }
    free(map->entries);
    *map = larger;
    return TENON_OK;
}

uint32_t map_find(const struct map *map, uint64_t key)
{
    const struct map_entry *entry = map->count ? probe(map, key) : NULL;
    return entry && entry->key ? entry->value : MAP_ABSENT;
}

tenon_status map_add(struct map *map, uint64_t key, uint32_t value)
{
    if (2 * map->count >= map->capacity)
        TRY(grow(map));
    struct map_entry *entry = probe(map, key);
    if (!entry->key) {
        *entry = (struct map_entry){key, value};
        ++map->count;
    }
    return TENON_OK;
}
