/* A cache entry. The input is read as one, and then serves as the fields of one, since no fuzzer
 * finds a checksum. */
#include "fuzz.h"
#include "jit/cache/entry.h"
#include "jit/cache/stamps.h"

#include <string.h>

static bool lies_in(span field, span whole)
{
    return field.start >= whole.start && field.start + field.length < whole.start + whole.length &&
           field.start[field.length] == '\0';
}

static bool read_entry(span bytes, cache_entry *entry)
{
    if (cache_entry_read(bytes, (hash_digest){{0}}, entry) != TENON_OK)
        return false;
    EXPECT(lies_in(entry->image, bytes) && lies_in(entry->tag, bytes));
    EXPECT(lies_in(entry->manifest, bytes) && lies_in(entry->stamps, bytes));
    (void)stamps_check(entry->stamps);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const span input = {(const char *)data, size};
    cache_entry entry;
    read_entry(input, &entry);
    if (size < 3)
        return 0;

    const size_t cut = data[0] % size;
    const span head = {input.start, cut}, tail = {input.start + cut, size - cut};
    text written = {0};
    cache_entry_write(&written, (hash_digest){{0}}, &(cache_entry){tail, head, input, tail});
    const span bytes = {written.data, written.length};
    EXPECT(read_entry(bytes, &entry));
    EXPECT(entry.image.length == tail.length &&
           !memcmp(entry.image.start, tail.start, tail.length));
    EXPECT(!read_entry((span){bytes.start, data[1] % bytes.length}, &entry));
    written.data[data[1] % bytes.length] ^= (char)(data[2] ? data[2] : 1);
    EXPECT(!read_entry(bytes, &entry));
    text_release(&written);
    return 0;
}
