/* A hash table from nonzero 64-bit keys to indices. */
#ifndef CORE_BASE_MAP_H
#define CORE_BASE_MAP_H

#include <tenon/tenon.h>

#define MAP_ABSENT UINT32_MAX

/* All zero is empty, and free(map.entries) releases it. */
struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

/* Gives MAP_ABSENT if the key is not there. */
uint32_t map_find(const struct map *map, uint64_t key);

/* A key that is there already keeps its first value. */
tenon_status map_add(struct map *map, uint64_t key, uint32_t value);

#endif
