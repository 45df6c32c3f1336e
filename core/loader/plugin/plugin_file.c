#include "loader/plugin/plugin_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_NOTE_BYTES = 1 << 20,
    MAX_UNITS = 4096,
    COMPARED_BYTES = 4096
};

static tenon_status add_unit(plugin_file *file, const char *note, size_t size, uint64_t address)
{
    if (file->unit_count == MAX_UNITS)
        return FAIL_BAD("has more than the limit of %d units", MAX_UNITS);
    const size_t room = size > sizeof(unit_note) ? size - sizeof(unit_note) : 0;
    const size_t tag_length = room ? strnlen(note + sizeof(unit_note), room) : 0;
    if (tag_length == 0 || tag_length == room || tag_length > TAG_MAX_BYTES)
        return FAIL_BAD("has a damaged note for one of its images");
    file_unit *units = reallocarray(file->units, file->unit_count + 1, sizeof *units);
    if (!units)
        return FAIL_NO_MEMORY();
    file->units = units;
    file_unit *unit = &units[file->unit_count++];
    *unit = (file_unit){0};
    memcpy(&unit->note, note, sizeof unit->note);
    memcpy(unit->tag, note + sizeof unit->note, tag_length + 1);
    unit->address = address + (uint64_t)unit->note.payload_offset;
    return TENON_OK;
}

static tenon_status add_requirements(plugin_file *file, const char *note, size_t size)
{
    file_unit *unit = file->unit_count > 0 ? &file->units[file->unit_count - 1] : NULL;
    if (!unit || unit->requirements.bytes > 0 || size < sizeof unit->requirements)
        return FAIL_BAD("has a damaged note for the requirements of its kernels");
    memcpy(&unit->requirements, note, sizeof unit->requirements);
    return TENON_OK;
}

static tenon_status add_note(plugin_file *file, uint32_t type, const char *note, size_t size,
                             uint64_t address)
{
    if (type == NOTE_UNIT)
        return add_unit(file, note, size, address);
    if (type == NOTE_REQUIREMENTS)
        return add_requirements(file, note, size);
    if (type != NOTE_IDENTITY)
        return TENON_OK;
    if (file->identity.note)
        return FAIL_BAD("has two identity notes; link each plugin by itself");
    return identity_parse(note, size, &file->identity);
}

static tenon_status walk_notes(plugin_file *file, const Elf64_Phdr *segment, const char *bytes)
{
    const uint64_t mask = segment->p_align == 8 ? 7 : 3;
    for (uint64_t at = 0; at + sizeof(Elf64_Nhdr) <= segment->p_filesz;) {
        Elf64_Nhdr header;
        memcpy(&header, bytes + at, sizeof header);
        const char *owner = bytes + at + sizeof header;
        const uint64_t body = (at + sizeof header + header.n_namesz + mask) & ~mask;
        if (body + header.n_descsz > segment->p_filesz)
            return FAIL_BAD("has a note that runs past the end of its segment");
        if (header.n_namesz == sizeof NOTE_OWNER && !memcmp(owner, NOTE_OWNER, sizeof NOTE_OWNER))
            TRY(add_note(file, header.n_type, bytes + body, header.n_descsz,
                         segment->p_vaddr + body));
        at = (body + header.n_descsz + mask) & ~mask;
    }
    return TENON_OK;
}

static tenon_status read_notes(plugin_file *file)
{
    uint64_t budget = MAX_NOTE_BYTES;
    for (size_t i = 0; i < file->elf.header.e_phnum; ++i) {
        const Elf64_Phdr *segment = &file->elf.segments[i];
        if (segment->p_type != PT_NOTE)
            continue;
        if (segment->p_filesz > budget)
            return FAIL_BAD("has more than the limit of %d bytes of notes", MAX_NOTE_BYTES);
        budget -= segment->p_filesz;
        void *bytes;
        tenon_status status =
            elf_read_new(&file->elf, segment->p_offset, segment->p_filesz, &bytes);
        if (status == TENON_OK)
            status = walk_notes(file, segment, bytes);
        free(bytes);
        TRY(status);
    }
    return TENON_OK;
}

static tenon_status open_regular(const char *path, plugin_file *file)
{
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    file->elf.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file->elf.descriptor < 0 || fstat(file->elf.descriptor, &file->stamp) != 0) {
        const int cause = errno;
        const bool exhausted = cause == EMFILE || cause == ENFILE || cause == ENOMEM;
        const tenon_status status = cause == ENOENT ? TENON_ERROR_NOT_FOUND : TENON_ERROR_IO;
        return TENON_FAIL(exhausted ? TENON_ERROR_OUT_OF_MEMORY : status, "cannot be opened: %s",
                          strerror(cause));
    }
    if (!S_ISREG(file->stamp.st_mode))
        return FAIL_BAD(S_ISDIR(file->stamp.st_mode) ? "is a folder" : "is not a regular file");
    file->elf.size = (uint64_t)file->stamp.st_size;
    return TENON_OK;
}

tenon_status plugin_file_open(const char *path, plugin_file *file)
{
    *file = (plugin_file){0};
    TRY(open_regular(path, file));
    TRY(elf_read_headers(&file->elf));
    TRY(read_notes(file));
    TRY(elf_check_loadable(&file->elf));
    if (!file->identity.note)
        return FAIL_BAD("is not a Tenon plugin: it has no identity note");
    if (file->identity.abi_major != TENON_ABI_MAJOR)
        return TENON_FAIL(
            TENON_ERROR_VERSION, "was built for plugin ABI %u.%u, and this libtenon has ABI %d.%d",
            file->identity.abi_major, file->identity.abi_minor, TENON_ABI_MAJOR, TENON_ABI_MINOR);
    return TENON_OK;
}

void plugin_file_close(plugin_file *file)
{
    if (file->elf.descriptor >= 0)
        close(file->elf.descriptor);
    identity_release(&file->identity);
    free(file->units);
    *file = (plugin_file){.elf.descriptor = -1};
}

static bool same_notes(const plugin_file *a, const plugin_file *b)
{
    if (a->unit_count != b->unit_count || strcmp(a->identity.note, b->identity.note) != 0)
        return false;
    for (size_t i = 0; i < a->unit_count; ++i) {
        if (memcmp(&a->units[i].note, &b->units[i].note, sizeof(unit_note)) != 0 ||
            memcmp(&a->units[i].requirements, &b->units[i].requirements,
                   sizeof(requirements_note)) != 0)
            return false;
    }
    return true;
}

tenon_status plugin_file_compare(const plugin_file *a, const plugin_file *b, bool *same)
{
    *same = a->elf.size == b->elf.size && same_notes(a, b);
    if (same_inode(&a->stamp, &b->stamp))
        return TENON_OK;
    for (uint64_t at = 0; *same && at < a->elf.size; at += COMPARED_BYTES) {
        char first[COMPARED_BYTES];
        char second[COMPARED_BYTES];
        const uint64_t size = a->elf.size - at < sizeof first ? a->elf.size - at : sizeof first;
        TRY(elf_read(&a->elf, at, size, first));
        TRY(elf_read(&b->elf, at, size, second));
        *same = memcmp(first, second, size) == 0;
    }
    return TENON_OK;
}
