/* Reads an untrusted ELF file through its descriptor, never mapping it. Like every message about
 * one plugin file, a refusal here is a clause that completes its path: "is truncated: ...". */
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
    /* Headers and notes mostly lie here, so a search reads each file once. */
    unsigned char head[ELF_HEAD_BYTES];
    size_t head_bytes;
} elf_file;

/* Given the descriptor and size, with all else zero, fills in the rest. */
tenon_status elf_read_headers(elf_file *elf);

/* Refuses all but a complete shared library for this machine. */
tenon_status elf_check_loadable(const elf_file *elf);

tenon_status elf_read(const elf_file *elf, uint64_t offset, uint64_t size, void *into);

/* The same into new memory, with a zero byte after it. The caller frees it, even on failure. */
tenon_status elf_read_new(const elf_file *elf, uint64_t offset, uint64_t size, void **bytes);

/* The loaded segment whose part of the file holds these addresses, and their offset; or null. */
const Elf64_Phdr *elf_locate(const elf_file *elf, uint64_t address, uint64_t size,
                             uint64_t *offset);

static inline bool elf_is_read_only(const Elf64_Phdr *segment)
{
    return (segment->p_flags & (PF_R | PF_W)) == PF_R;
}

#endif
