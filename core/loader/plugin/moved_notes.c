#include "loader/plugin/moved_notes.h"

#include "loader/plugin/verify.h"

#include <stdlib.h>

enum {
    PAYLOAD_ALIGNMENT = 16,
    /* The search hashes at most this many times the file's size. */
    HASH_BUDGET = 16
};

/* A quick test that leaves few places to hash: a manifest ends with a line feed, and zero bytes
 * follow it and the binary. */
static bool looks_like_payload(const plugin_unit *unit)
{
    const char *binary = unit->binary;
    const char *manifest_end = unit->manifest + unit->manifest_bytes;
    return (unit->manifest_bytes == 0 || (unit->manifest[0] && manifest_end[-1] == '\n')) &&
           !manifest_end[0] && !binary[-1] && !binary[unit->binary_bytes];
}

static tenon_status search_segment(const elf_file *elf, const Elf64_Phdr *segment,
                                   const file_unit *wanted, uint64_t *budget, uint64_t *address)
{
    const uint64_t size = unit_payload_bytes(&wanted->note);
    void *bytes;
    const tenon_status status = elf_read_new(elf, segment->p_offset, segment->p_filesz, &bytes);
    for (uint64_t at = -segment->p_vaddr % PAYLOAD_ALIGNMENT;
         status == TENON_OK && at + size <= segment->p_filesz && size <= *budget;
         at += PAYLOAD_ALIGNMENT) {
        const plugin_unit unit = unit_in_memory(wanted, (const char *)bytes + at);
        if (!looks_like_payload(&unit))
            continue;
        *budget -= size;
        if (unit_matches_digest(&wanted->note, &unit)) {
            *address = segment->p_vaddr + at;
            break;
        }
    }
    free(bytes);
    return status;
}

tenon_status moved_notes_correct(plugin_file *file)
{
    const elf_file *elf = &file->elf;
    const file_unit first = file->units[0];
    if (first.note.manifest_bytes > elf->size || first.note.binary_bytes > elf->size)
        return TENON_OK;
    uint64_t address = first.address;
    uint64_t budget = elf->size * HASH_BUDGET;
    for (size_t i = 0; i < elf->header.e_phnum && address == first.address; ++i) {
        const Elf64_Phdr *segment = &elf->segments[i];
        if (segment->p_type == PT_LOAD && elf_is_read_only(segment))
            TRY(search_segment(elf, segment, &first, &budget, &address));
    }
    for (size_t i = 0; i < file->unit_count; ++i)
        file->units[i].address += address - first.address;
    return TENON_OK;
}
