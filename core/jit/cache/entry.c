#include "jit/cache/entry.h"

#include "base/error.h"

#include <string.h>

enum {
    FIELDS = 4,
    ALIGNMENT = 16
};

static const char version[ALIGNMENT] = "tenon-cache 1\n";

typedef struct header {
    char version[ALIGNMENT];
    hash_digest checksum, key;
    uint64_t sizes[FIELDS];
} header;

TENON_STATIC_ASSERT(sizeof(header) == 112);

static size_t padded(size_t size)
{
    return (size / ALIGNMENT + 1) * ALIGNMENT;
}

static hash_digest checksum_of(span bytes)
{
    return hash_of(bytes.start + offsetof(header, key), bytes.length - offsetof(header, key));
}

void cache_entry_write(text *to, hash_digest key, const cache_entry *entry)
{
    static const char zeros[ALIGNMENT];
    const span fields[FIELDS] = {entry->image, entry->tag, entry->manifest, entry->stamps};
    header head = {.key = key};
    memcpy(head.version, version, sizeof version);
    for (size_t i = 0; i < FIELDS; ++i)
        head.sizes[i] = fields[i].length;
    text_append(to, &head, sizeof head);
    for (size_t i = 0; i < FIELDS; ++i) {
        text_append(to, fields[i].start, fields[i].length);
        text_append(to, zeros, padded(fields[i].length) - fields[i].length);
    }
    if (to->failed)
        return;
    head.checksum = checksum_of((span){to->data, to->length});
    memcpy(to->data, &head, sizeof head);
}

tenon_status cache_entry_read(span bytes, hash_digest key, cache_entry *entry)
{
    header head;
    if (bytes.length < sizeof head || bytes.length > CACHE_ENTRY_MAX_BYTES)
        return TENON_FAIL(TENON_ERROR_IO, "no entry has %zu bytes", bytes.length);
    memcpy(&head, bytes.start, sizeof head);
    if (memcmp(head.version, version, sizeof version) != 0)
        return TENON_FAIL(TENON_ERROR_IO, "it is of an unknown version");

    span *const fields[FIELDS] = {&entry->image, &entry->tag, &entry->manifest, &entry->stamps};
    size_t at = sizeof head;
    for (size_t i = 0; i < FIELDS; ++i) {
        const size_t left = bytes.length - at;
        if (head.sizes[i] >= left || padded(head.sizes[i]) > left ||
            bytes.start[at + head.sizes[i]] != '\0')
            return TENON_FAIL(TENON_ERROR_IO, "it is cut short, or its sizes are wrong");
        *fields[i] = (span){bytes.start + at, head.sizes[i]};
        at += padded(head.sizes[i]);
    }
    const hash_digest checksum = checksum_of(bytes);
    if (at != bytes.length || memcmp(&checksum, &head.checksum, sizeof checksum) != 0)
        return TENON_FAIL(TENON_ERROR_IO, "its checksum is wrong");
    if (memcmp(&key, &head.key, sizeof key) != 0)
        return TENON_FAIL(TENON_ERROR_IO, "it was made for another key");
    return TENON_OK;
}
