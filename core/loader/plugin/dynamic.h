/* A library's dynamic section and symbols, read from its file without loading it. They are found
 * through PT_DYNAMIC and not the section table, which stripping may remove. */
#ifndef CORE_LOADER_PLUGIN_DYNAMIC_H
#define CORE_LOADER_PLUGIN_DYNAMIC_H

#include "loader/plugin/elf_file.h"

/* All zero is empty. */
typedef struct dynamic {
    Elf64_Dyn *entries;
    Elf64_Sym *symbols;
    char *strings;
    size_t entry_count, symbol_count, string_bytes;
} dynamic;

/* The caller releases `found`, even after a failure. */
tenon_status dynamic_read(const elf_file *elf, dynamic *found);
void dynamic_release(dynamic *it);

/* The string at an offset of the string table, or "" if that is out of range. */
const char *dynamic_string(const dynamic *from, uint64_t offset);

/* Refuses a library that exports anything but this one function. */
tenon_status dynamic_check_export(const dynamic *library, const char *symbol);

bool dynamic_imports(const dynamic *library, const char *symbol);

#endif
