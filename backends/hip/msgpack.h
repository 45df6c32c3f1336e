/* Reads MessagePack, the encoding of a code object's metadata. Each function takes its item from
 * the front of `from`, and gives false if the item is of another kind or runs past the end. */
#ifndef HIP_MSGPACK_H
#define HIP_MSGPACK_H

#include <tenon/backend/elf.h>

bool msgpack_skip(tenon_bytes *from);
bool msgpack_number(tenon_bytes *from, uint64_t *number);
bool msgpack_string(tenon_bytes *from, tenon_bytes *string);

/* Takes only the array's head, so that its elements come next. */
bool msgpack_array(tenon_bytes *from, uint64_t *count);

/* Looks `key` up in the map that `map` starts with. `value` then starts with its value. */
bool msgpack_member(tenon_bytes map, const char *key, tenon_bytes *value);

static inline bool bytes_start_with(tenon_bytes bytes, const char *text)
{
    return bytes.size >= strlen(text) && memcmp(bytes.at, text, strlen(text)) == 0;
}

static inline bool bytes_equal(tenon_bytes bytes, const char *text)
{
    return bytes.size == strlen(text) && bytes_start_with(bytes, text);
}

#endif
