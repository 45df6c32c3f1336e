/* Reading an ELF file that may be damaged. It is read through its descriptor and never mapped, so
 * none of its code runs.
 *
 * An error message about one plugin file has no subject: it is a clause such as "is truncated:
 * ...", and the caller puts the file's path before it. */
#ifndef CORE_LOADER_PLUGIN_ELF_FILE_H
#define CORE_LOADER_PLUGIN_ELF_FILE_H

#include "base/error.h"

#include <elf.h>
#include <stdbool.h>

#define FAIL_BAD(...) TENON_FAIL(TENON_ERROR_BAD_PLUGIN, __VA_ARGS__)

enum {
    ELF_MAX_SEGMENTS = 64,
    ELF_HEAD_BYTES = 4096
};

typedef struct elf_file {
    int descriptor;
    uint64_t size;
    Elf64_Ehdr header;
    Elf64_Phdr segments[ELF_MAX_SEGMENTS];
    /* The start of the file. Headers and notes usually lie within it, so that a search costs one
     * read for each file. */
    unsigned char head[ELF_HEAD_BYTES];
    size_t head_bytes;
} elf_file;

/* Reads the ELF and program headers. The caller has set `descriptor` and `size`, and zeroed the
 * rest. */
tenon_status elf_read_headers(elf_file *elf);

/* Refuses all but a complete shared library for this machine. */
tenon_status elf_check_loadable(const elf_file *elf);

tenon_status elf_read(const elf_file *elf, uint64_t offset, uint64_t size, void *into);

/* Like elf_read, but into new memory, with a zero byte after it. The caller frees that, even on
 * failure. */
tenon_status elf_read_new(const elf_file *elf, uint64_t offset, uint64_t size, void **bytes);

/* Finds the PT_LOAD segment that holds `size` bytes at a virtual address, and gives their offset in
 * the file. Null if no segment has them all in the file. */
const Elf64_Phdr *elf_locate(const elf_file *elf, uint64_t address, uint64_t size,
                             uint64_t *offset);

static inline bool elf_is_read_only(const Elf64_Phdr *segment)
{
    return (segment->p_flags & (PF_R | PF_W)) == PF_R;
}

#endif
