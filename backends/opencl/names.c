#include "names.h"

#include <stdlib.h>
#include <string.h>

static size_t bucket_of(token spelling)
{
    size_t hash = 0;
    for (size_t i = 0; i < spelling.length; ++i)
        hash = 31 * hash + (unsigned char)spelling.start[i];
    return hash % NAME_BUCKETS;
}

void names_add(names *known, name added)
{
    if (known->count == known->room) {
        name *larger = reallocarray(known->all, 2 * (size_t)known->room + 256, sizeof *larger);
        known->failed |= !larger;
        if (!larger)
            return;
        known->all = larger;
        known->room = 2 * known->room + 256;
    }
    uint32_t *latest = &known->latest[bucket_of(added.spelling)];
    added.hidden = *latest;
    known->all[known->count++] = added;
    *latest = known->count;
}

const name *names_find(const names *known, token spelling, bool is_tag)
{
    for (uint32_t i = known->latest[bucket_of(spelling)]; i > 0; i = known->all[i - 1].hidden) {
        const name *it = &known->all[i - 1];
        if ((it->kind == NAME_TAG) == is_tag && it->spelling.length == spelling.length &&
            memcmp(it->spelling.start, spelling.start, spelling.length) == 0)
            return it;
    }
    return NULL;
}

void names_keep(names *known, uint32_t count)
{
    while (known->count > count) {
        const name *last = &known->all[--known->count];
        known->latest[bucket_of(last->spelling)] = last->hidden;
    }
}

double names_type_bytes(const names *known, token word)
{
    static const char *const scalars[] = {
        " void bool _Bool char uchar ", " short ushort half ", " int uint float signed unsigned ",
        " long ulong double size_t ptrdiff_t intptr_t uintptr_t "};
    if (!token_is_name(word))
        return 0;
    const name *declared = names_find(known, word, false);
    if (declared)
        return declared->kind == NAME_TYPE ? declared->bytes : 0;
    /* A vector's name ends in its width, as in float4. One of three takes the room of four. */
    token scalar = word;
    while (strchr("123468", scalar.start[scalar.length - 1]))
        --scalar.length;
    const long width =
        scalar.length < word.length ? strtol(word.start + scalar.length, NULL, 10) : 1;
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; ++i) {
        if (token_is_among(scalar, scalars[i]))
            return (double)(width == 3 ? 4 : width) * (1 << i);
    }
    return 0;
}
