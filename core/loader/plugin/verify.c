#include "loader/plugin/verify.h"

#include "loader/plugin/dynamic.h"
#include "loader/plugin/moved_notes.h"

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
        .requirements =
            unit->requirements.bytes ? payload + unit_requirements_offset(&unit->note) : NULL,
        .requirements_bytes = unit->requirements.bytes,
    };
}

bool unit_matches_digest(const unit_note *note, const plugin_unit *unit)
{
    hash_state state = hash_begin();
    hash_add(&state, unit->manifest, unit->manifest_bytes);
    hash_add(&state, unit->binary, unit->binary_bytes);
    const hash_digest found = hash_end(&state);
    return memcmp(found.byte, note->digest.byte, HASH_BYTES) == 0 &&
           unit->manifest[unit->manifest_bytes] == '\0' &&
           ((const char *)unit->binary)[unit->binary_bytes] == '\0';
}

static bool requirements_match_digest(const file_unit *noted, const plugin_unit *unit)
{
    if (!unit->requirements)
        return true;
    const hash_digest found = hash_of(unit->requirements, unit->requirements_bytes);
    return memcmp(found.byte, noted->requirements.digest.byte, HASH_BYTES) == 0;
}

/* Reads a payload and checks its digest. The caller frees it, even on failure. Its size is taken
 * from `budget`, which bounds the work on a damaged file whose many notes all name one large
 * payload. */
static tenon_status read_payload(const elf_file *elf, const file_unit *unit, uint64_t *budget,
                                 void **payload)
{
    const uint64_t size = unit->requirements.bytes
                              ? unit_requirements_offset(&unit->note) + unit->requirements.bytes
                              : unit_payload_bytes(&unit->note);
    uint64_t offset = 0;
    const Elf64_Phdr *segment = elf_locate(elf, unit->address, size, &offset);
    *payload = NULL;
    if (unit->note.manifest_bytes > elf->size || unit->note.binary_bytes > elf->size ||
        unit->requirements.bytes > elf->size || !segment || !elf_is_read_only(segment) ||
        size > *budget)
        return FAIL_BAD("is damaged: its image for %s lies outside its read-only data", unit->tag);
    *budget -= size;
    TRY(elf_read_new(elf, offset, size, payload));
    const plugin_unit found = unit_in_memory(unit, *payload);
    if (!unit_matches_digest(&unit->note, &found) || !requirements_match_digest(unit, &found))
        return FAIL_BAD("is damaged: its image for %s does not match its digest", unit->tag);
    return TENON_OK;
}

/* If the first payload is not where its note says, the notes may have been moved. */
static tenon_status read_first_payload(plugin_file *file, uint64_t *budget, void **payload)
{
    const tenon_status status = read_payload(&file->elf, file->units, budget, payload);
    if (status != TENON_ERROR_BAD_PLUGIN)
        return status;
    free(*payload);
    *payload = NULL;
    TRY(moved_notes_correct(file));
    return read_payload(&file->elf, file->units, budget, payload);
}

tenon_status verify_file(plugin_file *file, unit_visitor *visit, const void *context)
{
    TRY(verify_symbol(file));
    TRY(verify_tags(file));
    uint64_t budget = file->elf.size * SET_MAX_TAGS;
    tenon_status status = TENON_OK;
    for (size_t i = 0; status == TENON_OK && i < file->unit_count; ++i) {
        void *payload;
        status = i == 0 ? read_first_payload(file, &budget, &payload)
                        : read_payload(&file->elf, &file->units[i], &budget, &payload);
        if (status == TENON_OK && visit) {
            const plugin_unit unit = unit_in_memory(&file->units[i], payload);
            status = visit(context, &unit);
        }
        free(payload);
    }
    return status;
}

tenon_status verify_image(const void *backend, const plugin_unit *unit)
{
    const tenon_backend *backend_table = backend;
    const tenon_status status =
        backend_table->image_check
            ? backend_table->image_check(unit->tag, unit->binary, unit->binary_bytes)
            : TENON_OK;
    if (status == TENON_OK || status == TENON_ERROR_OUT_OF_MEMORY)
        return status;
    return FAIL_BAD("has an image that disagrees with its tag %s: %s", unit->tag,
                    tenon_last_error());
}
