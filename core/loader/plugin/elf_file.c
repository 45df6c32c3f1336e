#include "loader/plugin/elf_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined(__x86_64__)
enum {
    THIS_MACHINE = EM_X86_64
};
#elif defined(__aarch64__)
enum {
    THIS_MACHINE = EM_AARCH64
};
#elif defined(__powerpc64__)
enum {
    THIS_MACHINE = EM_PPC64
};
#elif defined(__riscv)
enum {
    THIS_MACHINE = EM_RISCV
};
#else
#error "name this processor's ELF machine here"
#endif

static const char *machine_name(unsigned machine)
{
    switch (machine) {
    case EM_X86_64:
        return "x86-64";
    case EM_AARCH64:
        return "AArch64";
    case EM_PPC64:
        return "POWER";
    case EM_RISCV:
        return "RISC-V";
    default:
        return "an unknown processor";
    }
}

static bool within(uint64_t start, uint64_t size, uint64_t limit)
{
    return start <= limit && size <= limit - start;
}

static tenon_status check_extent(const elf_file *elf, uint64_t offset, uint64_t size)
{
    if (within(offset, size, elf->size))
        return TENON_OK;
    return FAIL_BAD("is truncated: it has %" PRIu64 " bytes, and needs %" PRIu64 " or more",
                    elf->size, within(offset, size, UINT64_MAX) ? offset + size : UINT64_MAX);
}

tenon_status elf_read(const elf_file *elf, uint64_t offset, uint64_t size, void *into)
{
    TRY(check_extent(elf, offset, size));
    if (within(offset, size, elf->head_bytes)) {
        memcpy(into, elf->head + offset, size);
        return TENON_OK;
    }
    for (uint64_t done = 0; done < size;) {
        const ssize_t got =
            pread(elf->descriptor, (char *)into + done, size - done, (off_t)(offset + done));
        if (got == 0)
            return FAIL_BAD("was truncated while it was being read");
        if (got < 0 && errno != EINTR)
            return TENON_FAIL(TENON_ERROR_IO, "cannot be read: %s", strerror(errno));
        done += got > 0 ? (uint64_t)got : 0;
    }
    return TENON_OK;
}

tenon_status elf_read_new(const elf_file *elf, uint64_t offset, uint64_t size, void **bytes)
{
    *bytes = NULL;
    TRY(check_extent(elf, offset, size));
    *bytes = calloc(size + 1, 1);
    return *bytes ? elf_read(elf, offset, size, *bytes) : FAIL_NO_MEMORY();
}

tenon_status elf_read_headers(elf_file *elf)
{
    Elf64_Ehdr *header = &elf->header;
    if (elf->size == 0)
        return FAIL_BAD("is empty");
    const size_t head_bytes = elf->size < sizeof elf->head ? elf->size : sizeof elf->head;
    TRY(elf_read(elf, 0, head_bytes, elf->head));
    elf->head_bytes = head_bytes;
    memcpy(header, elf->head, sizeof *header);
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
        return FAIL_BAD("is not an ELF file");
    TRY(check_extent(elf, 0, sizeof *header));
    if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_ident[EI_DATA] != ELFDATA2LSB)
        return FAIL_BAD("is for another machine: it is not 64-bit little-endian ELF");
    if (header->e_type != ET_DYN)
        return FAIL_BAD("is not a shared library");
    if (header->e_phentsize != sizeof *elf->segments)
        return FAIL_BAD("has damaged program headers");
    if (header->e_phnum > ELF_MAX_SEGMENTS)
        return FAIL_BAD("has more than the limit of %d segments", ELF_MAX_SEGMENTS);
    return elf_read(elf, header->e_phoff, header->e_phnum * sizeof *elf->segments, elf->segments);
}

tenon_status elf_check_loadable(const elf_file *elf)
{
    const Elf64_Ehdr *header = &elf->header;
    if (header->e_machine != THIS_MACHINE)
        return FAIL_BAD("is for another machine: %s (ELF machine %u), where this is %s",
                        machine_name(header->e_machine), header->e_machine,
                        machine_name(THIS_MACHINE));
    /* The section table is not used. But linkers put it at the end of the file, so checking its
     * extent detects any truncation. */
    TRY(check_extent(elf, header->e_shoff, (uint64_t)header->e_shnum * header->e_shentsize));
    uint64_t end = 0;
    for (size_t i = 0; i < header->e_phnum; ++i) {
        const Elf64_Phdr *segment = &elf->segments[i];
        if (segment->p_type != PT_LOAD)
            continue;
        TRY(check_extent(elf, segment->p_offset, segment->p_filesz));
        if (segment->p_vaddr < end || segment->p_filesz > segment->p_memsz ||
            !within(segment->p_vaddr, segment->p_memsz, UINT64_MAX))
            return FAIL_BAD("has damaged program headers");
        end = segment->p_vaddr + segment->p_memsz;
    }
    return TENON_OK;
}

const Elf64_Phdr *elf_locate(const elf_file *elf, uint64_t address, uint64_t size, uint64_t *offset)
{
    for (size_t i = 0; i < elf->header.e_phnum; ++i) {
        const Elf64_Phdr *segment = &elf->segments[i];
        if (segment->p_type == PT_LOAD && address >= segment->p_vaddr &&
            within(address - segment->p_vaddr, size, segment->p_filesz)) {
            *offset = segment->p_offset + (address - segment->p_vaddr);
            return segment;
        }
    }
    return NULL;
}
