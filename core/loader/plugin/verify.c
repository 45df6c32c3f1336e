#include "loader/plugin/verify.h"

#include "loader/plugin/dynamic.h"

#include <stdlib.h>
#include <string.h>

static tenon_status verify_symbol(const plugin_file *file)
{
    dynamic library;
    tenon_status status = dynamic_read(&file->elf, &library);
    if (status == TENON_OK)
        status = dynamic_check_export(&library, file->identity.symbol);
    dynamic_release(&library);
    return status;
}

static bool set_holds(const char *set, const char *wanted)
{
    char tag[TAG_MAX_BYTES + 1];
    while (spelling_next_tag(&set, tag)) {
        if (strcmp(tag, wanted) == 0)
            return true;
    }
    return false;
}

static tenon_status verify_tags(const plugin_file *file)
{
    const char *const set = file->identity.archs;
    for (size_t i = 0; i < file->unit_count; ++i) {
        if (!set_holds(set, file->units[i].tag))
            return FAIL_BAD("has an image for %s, which is not in its set %s", file->units[i].tag,
                            set);
    }
    char tag[TAG_MAX_BYTES + 1];
    for (const char *rest = set; spelling_next_tag(&rest, tag);) {
        size_t i = 0;
        while (i < file->unit_count && strcmp(file->units[i].tag, tag) != 0)
            ++i;
        if (i == file->unit_count)
            return FAIL_BAD("has no image for %s, which is in its set %s", tag, set);
    }
    return TENON_OK;
}

plugin_unit unit_in_memory(const file_unit *unit, const char *payload)
{
    return (plugin_unit){
        .tag = unit->tag,
        .manifest = payload,
        .manifest_bytes = unit->note.manifest_bytes,
        .binary = payload + unit_binary_offset(unit->note.manifest_bytes),
        .binary_bytes = unit->note.binary_bytes,
        .overrides = unit->note.flags & UNIT_OVERRIDES,
    };
}

static tenon_status verify_digest(const file_unit *noted, const plugin_unit *unit)
{
    hash_state state = hash_begin();
    hash_add(&state, unit->manifest, unit->manifest_bytes);
    hash_add(&state, unit->binary, unit->binary_bytes);
    const hash_digest found = hash_end(&state);
    if (memcmp(found.byte, noted->note.digest.byte, HASH_BYTES) != 0 ||
        unit->manifest[unit->manifest_bytes] != '\0' ||
        ((const char *)unit->binary)[unit->binary_bytes] != '\0')
        return FAIL_BAD("is damaged: its image for %s does not match its digest", unit->tag);
    return TENON_OK;
}

/* Spends `budget`, so that notes which all name one payload cannot have it read without end. */
static tenon_status read_payload(const elf_file *elf, const file_unit *unit, uint64_t *budget,
                                 void **payload)
{
    const uint64_t size =
        unit_binary_offset(unit->note.manifest_bytes) + unit->note.binary_bytes + 1;
    uint64_t offset = 0;
    const Elf64_Phdr *segment = elf_locate(elf, unit->address, size, &offset);
    if (unit->note.manifest_bytes > elf->size || unit->note.binary_bytes > elf->size || !segment ||
        (segment->p_flags & (PF_R | PF_W)) != PF_R || size > *budget)
        return FAIL_BAD("is damaged: its image for %s lies outside its read-only data", unit->tag);
    *budget -= size;
    return elf_read_new(elf, offset, size, payload);
}

tenon_status verify_file(const plugin_file *file, unit_visitor *visit, const void *context)
{
    TRY(verify_symbol(file));
    TRY(verify_tags(file));
    uint64_t budget = file->elf.size * SET_MAX_TAGS;
    tenon_status status = TENON_OK;
    for (size_t i = 0; status == TENON_OK && i < file->unit_count; ++i) {
        void *payload = NULL;
        status = read_payload(&file->elf, &file->units[i], &budget, &payload);
        if (status == TENON_OK) {
            const plugin_unit unit = unit_in_memory(&file->units[i], payload);
            status = verify_digest(&file->units[i], &unit);
            if (status == TENON_OK && visit)
                status = visit(context, &unit);
        }
        free(payload);
    }
    return status;
}

tenon_status verify_image(const void *backend, const plugin_unit *unit)
{
    const tenon_backend *judge = backend;
    const tenon_status status =
        judge->image_check ? judge->image_check(unit->tag, unit->binary, unit->binary_bytes)
                           : TENON_OK;
    if (status == TENON_OK || status == TENON_ERROR_OUT_OF_MEMORY)
        return status;
    return FAIL_BAD("has an image that disagrees with its tag %s: %s", unit->tag,
                    tenon_last_error());
}
