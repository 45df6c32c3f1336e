#include "metadata.h"

#include "msgpack.h"

#include <tenon/backend/layout.h>

enum {
    NOTE_METADATA = 32
};

static bool next_metadata(const tenon_elf *elf, tenon_elf_cursor *cursor, tenon_bytes *metadata)
{
    return tenon_elf_next_note(elf, "AMDGPU", NOTE_METADATA, cursor, metadata);
}

static bool string_member(tenon_bytes map, const char *key, tenon_bytes *string)
{
    return msgpack_member(map, key, &map) && msgpack_string(&map, string);
}

static bool number_member(tenon_bytes map, const char *key, uint64_t *number)
{
    return msgpack_member(map, key, &map) && msgpack_number(&map, number);
}

/* The number of elements in an array, which is 0 if the map has none. */
static uint64_t array_member(tenon_bytes map, const char *key, tenon_bytes *elements)
{
    uint64_t count;
    return msgpack_member(map, key, elements) && msgpack_array(elements, &count) ? count : 0;
}

bool metadata_target(const tenon_elf *elf, tenon_bytes *target)
{
    tenon_elf_cursor cursor = {0};
    tenon_bytes metadata, skipped;
    if (!next_metadata(elf, &cursor, &metadata) ||
        !string_member(metadata, "amdhsa.target", target))
        return false;
    /* A target triple comes first. */
    while (!bytes_start_with(*target, "gfx")) {
        if (!tenon_bytes_take(target, 1, &skipped))
            return false;
    }
    return true;
}

static bool find_kernel(tenon_bytes metadata, const char *symbol, tenon_bytes *kernel)
{
    for (uint64_t left = array_member(metadata, "amdhsa.kernels", kernel); left > 0; --left) {
        tenon_bytes name;
        if (string_member(*kernel, ".name", &name) && bytes_equal(name, symbol))
            return true;
        if (!msgpack_skip(kernel))
            break;
    }
    return false;
}

static tenon_status check_arguments(tenon_bytes kernel, const tenon_kernel_signature *signature)
{
    tenon_bytes argument;
    uint32_t index = 0;
    for (uint64_t left = array_member(kernel, ".args", &argument); left > 0; --left) {
        tenon_bytes kind;
        uint64_t offset, size;
        if (!string_member(argument, ".value_kind", &kind) ||
            !number_member(argument, ".offset", &offset) ||
            !number_member(argument, ".size", &size) || !msgpack_skip(&argument))
            return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image's description of %s is damaged",
                              signature->symbol);
        /* The runtime supplies these. */
        if (bytes_start_with(kind, "hidden_"))
            continue;
        const tenon_status status = tenon_layout_check(signature, index++, offset, size);
        if (status)
            return status;
    }
    return tenon_layout_check_end(signature, index);
}

tenon_status metadata_check_layout(const void *bytes, uint64_t size,
                                   const tenon_kernel_signature *signature)
{
    tenon_elf elf;
    if (!tenon_elf_open(bytes, size, &elf))
        return TENON_OK;
    bool described = false;
    tenon_elf_cursor cursor = {0};
    for (tenon_bytes metadata, kernel; next_metadata(&elf, &cursor, &metadata); described = true) {
        if (find_kernel(metadata, signature->symbol, &kernel))
            return check_arguments(kernel, signature);
    }
    if (described)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image has no entry %s", signature->symbol);
    return TENON_OK;
}
