#include "loader/plugin/dynamic.h"

#include "loader/plugin/spelling.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ENTRIES = 4096,
    MAX_SYMBOLS = 65536,
    MAX_STRING_BYTES = 16 << 20
};

#define FAIL_DAMAGED() FAIL_BAD("has a damaged dynamic section")
#define FAIL_TOO_MANY() FAIL_BAD("has more than the limit of %d dynamic symbols", MAX_SYMBOLS)

static uint64_t value_of(const dynamic *from, int64_t tag)
{
    for (size_t i = 0; i < from->entry_count; ++i) {
        if (from->entries[i].d_tag == tag)
            return from->entries[i].d_un.d_val;
    }
    return 0;
}

static tenon_status read_at(const elf_file *elf, uint64_t address, uint64_t size, void *into)
{
    uint64_t offset;
    if (!elf_locate(elf, address, size, &offset))
        return FAIL_DAMAGED();
    return elf_read(elf, offset, size, into);
}

static tenon_status read_new_at(const elf_file *elf, uint64_t address, uint64_t size, void **bytes)
{
    uint64_t offset;
    if (address == 0 || !elf_locate(elf, address, size, &offset))
        return FAIL_DAMAGED();
    return elf_read_new(elf, offset, size, bytes);
}

static tenon_status read_entries(const elf_file *elf, dynamic *found)
{
    for (size_t i = 0; i < elf->header.e_phnum; ++i) {
        const Elf64_Phdr *segment = &elf->segments[i];
        if (segment->p_type != PT_DYNAMIC)
            continue;
        const size_t room = segment->p_filesz / sizeof *found->entries;
        if (room > MAX_ENTRIES)
            return FAIL_BAD("has more than the limit of %d dynamic entries", MAX_ENTRIES);
        TRY(read_new_at(elf, segment->p_vaddr, segment->p_filesz, (void **)&found->entries));
        while (found->entry_count < room && found->entries[found->entry_count].d_tag != DT_NULL)
            ++found->entry_count;
        return TENON_OK;
    }
    return FAIL_BAD("has no dynamic section");
}

/* A GNU hash table does not store the number of symbols. This finds the bucket whose chain starts
 * last, and follows that chain to its end, which is the last symbol. */
static tenon_status count_gnu_symbols(const elf_file *elf, uint64_t table, uint32_t *count)
{
    struct {
        uint32_t bucket_count, first_hashed, filter_words, shift;
    } header = {0};
    TRY(read_at(elf, table, sizeof header, &header));
    if (header.bucket_count > MAX_SYMBOLS)
        return FAIL_TOO_MANY();
    const uint64_t buckets_at = table + sizeof header + 8 * (uint64_t)header.filter_words;
    const uint64_t buckets_bytes = 4 * (uint64_t)header.bucket_count;
    uint32_t *buckets = NULL;
    uint32_t last = 0;
    const tenon_status status = read_new_at(elf, buckets_at, buckets_bytes, (void **)&buckets);
    for (size_t i = 0; status == TENON_OK && i < header.bucket_count; ++i)
        last = buckets[i] > last ? buckets[i] : last;
    free(buckets);
    *count = header.first_hashed;
    if (status != TENON_OK || last < header.first_hashed)
        return status;
    for (uint32_t link = 0; !(link & 1) && last <= MAX_SYMBOLS; ++last) {
        const uint64_t position = last - header.first_hashed;
        TRY(read_at(elf, buckets_at + buckets_bytes + 4 * position, sizeof link, &link));
    }
    *count = last;
    return TENON_OK;
}

static tenon_status count_symbols(const elf_file *elf, const dynamic *found, uint32_t *count)
{
    if (value_of(found, DT_GNU_HASH))
        return count_gnu_symbols(elf, value_of(found, DT_GNU_HASH), count);
    if (value_of(found, DT_HASH))
        return read_at(elf, value_of(found, DT_HASH) + sizeof *count, sizeof *count, count);
    return FAIL_DAMAGED();
}

tenon_status dynamic_read(const elf_file *elf, dynamic *found)
{
    *found = (dynamic){0};
    uint32_t count = 0;
    TRY(read_entries(elf, found));
    TRY(count_symbols(elf, found, &count));
    const uint64_t string_bytes = value_of(found, DT_STRSZ);
    if (count > MAX_SYMBOLS)
        return FAIL_TOO_MANY();
    if (string_bytes > MAX_STRING_BYTES)
        return FAIL_BAD("has more than the limit of %d bytes of symbol names", MAX_STRING_BYTES);
    TRY(read_new_at(elf, value_of(found, DT_STRTAB), string_bytes, (void **)&found->strings));
    TRY(read_new_at(elf, value_of(found, DT_SYMTAB), count * sizeof *found->symbols,
                    (void **)&found->symbols));
    found->symbol_count = count;
    found->string_bytes = string_bytes;
    return TENON_OK;
}

void dynamic_release(dynamic *it)
{
    free(it->entries);
    free(it->symbols);
    free(it->strings);
    *it = (dynamic){0};
}

const char *dynamic_string(const dynamic *from, uint64_t offset)
{
    return offset < from->string_bytes ? from->strings + offset : "";
}

/* The symbol table also holds the names of version nodes, as absolute symbols. They are no
 * exports. */
static bool is_exported(const Elf64_Sym *symbol)
{
    return symbol->st_shndx != SHN_UNDEF && symbol->st_shndx != SHN_ABS &&
           ELF64_ST_BIND(symbol->st_info) != STB_LOCAL;
}

tenon_status dynamic_check_export(const dynamic *library, const char *symbol)
{
    const Elf64_Sym *entry = NULL;
    const char *other = NULL;
    for (size_t i = 0; i < library->symbol_count; ++i) {
        if (!is_exported(&library->symbols[i]))
            continue;
        const char *name = dynamic_string(library, library->symbols[i].st_name);
        if (strcmp(name, symbol) == 0)
            entry = &library->symbols[i];
        else if (!other || strncmp(name, SYMBOL_PREFIX, strlen(SYMBOL_PREFIX)) == 0)
            other = name;
    }
    if (!entry)
        return FAIL_BAD("has a note that disagrees with its symbol: the note spells %s, and the "
                        "file exports %.500s",
                        symbol, other ? other : "nothing");
    if (other)
        return FAIL_BAD("exports %.500s besides %s; a plugin exports one symbol", other, symbol);
    if (ELF64_ST_TYPE(entry->st_info) != STT_FUNC)
        return FAIL_BAD("exports %s, but not as a function", symbol);
    return TENON_OK;
}

bool dynamic_imports(const dynamic *library, const char *symbol)
{
    for (size_t i = 0; i < library->symbol_count; ++i) {
        if (library->symbols[i].st_shndx == SHN_UNDEF &&
            strcmp(dynamic_string(library, library->symbols[i].st_name), symbol) == 0)
            return true;
    }
    return false;
}
