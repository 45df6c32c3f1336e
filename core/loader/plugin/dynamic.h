/* What the dynamic linker will see of a library. It is found through PT_DYNAMIC, which stripping
 * leaves alone. */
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

/* The caller releases `found` either way. */
tenon_status dynamic_read(const elf_file *elf, dynamic *found);
void dynamic_release(dynamic *it);

/* Empty if the offset is out of range. */
const char *dynamic_string(const dynamic *from, uint64_t offset);

/* Refuses a library that exports anything but this one function. */
tenon_status dynamic_check_export(const dynamic *library, const char *symbol);

bool dynamic_imports(const dynamic *library, const char *symbol);

#endif
