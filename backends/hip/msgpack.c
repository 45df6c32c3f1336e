#include "msgpack.h"

typedef enum item_kind {
    NUMBER,
    STRING,
    BLOB,
    ARRAY,
    MAP,
    OTHER
} item_kind;

/* An item's first byte lies in [first, last]. Its value, or length, is in the `width` bytes that
 * follow, or if there are none, is the distance from `first`. Extension types are never used. */
static const struct form {
    uint8_t first, last, width;
    item_kind kind;
} forms[] = {
    {0x00, 0x7f, 0, NUMBER}, {0x80, 0x8f, 0, MAP},    {0x90, 0x9f, 0, ARRAY},
    {0xa0, 0xbf, 0, STRING}, {0xc0, 0xc3, 0, OTHER},  {0xc4, 0xc4, 1, BLOB},
    {0xc5, 0xc5, 2, BLOB},   {0xc6, 0xc6, 4, BLOB},   {0xca, 0xca, 4, OTHER},
    {0xcb, 0xcb, 8, OTHER},  {0xcc, 0xcc, 1, NUMBER}, {0xcd, 0xcd, 2, NUMBER},
    {0xce, 0xce, 4, NUMBER}, {0xcf, 0xcf, 8, NUMBER}, {0xd0, 0xd0, 1, OTHER},
    {0xd1, 0xd1, 2, OTHER},  {0xd2, 0xd2, 4, OTHER},  {0xd3, 0xd3, 8, OTHER},
    {0xd9, 0xd9, 1, STRING}, {0xda, 0xda, 2, STRING}, {0xdb, 0xdb, 4, STRING},
    {0xdc, 0xdc, 2, ARRAY},  {0xdd, 0xdd, 4, ARRAY},  {0xde, 0xde, 2, MAP},
    {0xdf, 0xdf, 4, MAP},    {0xe0, 0xff, 0, OTHER},
};

static bool take_head(tenon_bytes *from, item_kind *kind, uint64_t *value)
{
    tenon_bytes lead, digits;
    if (!tenon_bytes_take(from, 1, &lead))
        return false;
    const struct form *form = forms;
    while (*lead.at > form->last)
        ++form;
    if (*lead.at < form->first || !tenon_bytes_take(from, form->width, &digits))
        return false;
    *kind = form->kind;
    *value = (uint64_t)(*lead.at - form->first);
    for (uint64_t i = 0; i < digits.size; ++i)
        *value = *value << 8 | digits.at[i];
    return true;
}

static bool take_kind(tenon_bytes *from, item_kind wanted, uint64_t *value)
{
    item_kind kind;
    return take_head(from, &kind, value) && kind == wanted;
}

bool msgpack_skip(tenon_bytes *from)
{
    for (uint64_t left = 1; left > 0; --left) {
        item_kind kind;
        uint64_t length;
        tenon_bytes contents;
        if (left > from->size || !take_head(from, &kind, &length))
            return false;
        if (kind == ARRAY || kind == MAP)
            left += kind == MAP ? 2 * length : length;
        if ((kind == STRING || kind == BLOB) && !tenon_bytes_take(from, length, &contents))
            return false;
    }
    return true;
}

bool msgpack_number(tenon_bytes *from, uint64_t *number)
{
    return take_kind(from, NUMBER, number);
}

bool msgpack_string(tenon_bytes *from, tenon_bytes *string)
{
    uint64_t length;
    return take_kind(from, STRING, &length) && tenon_bytes_take(from, length, string);
}

bool msgpack_array(tenon_bytes *from, uint64_t *count)
{
    return take_kind(from, ARRAY, count);
}

bool msgpack_member(tenon_bytes map, const char *key, tenon_bytes *value)
{
    uint64_t count;
    if (!take_kind(&map, MAP, &count))
        return false;
    for (tenon_bytes name; count > 0 && msgpack_string(&map, &name); --count) {
        *value = map;
        if (bytes_equal(name, key))
            return true;
        if (!msgpack_skip(&map))
            break;
    }
    return false;
}
