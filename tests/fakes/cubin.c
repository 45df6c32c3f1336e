#include "cubin.h"

#include <tenon/backend/elf.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    FORMAT_SIZED = 4,
    ATTRIBUTE_PARAMETER = 0x17
};

static bool open_cubin(const void *image, tenon_elf *elf)
{
    return strncmp(image, ELFMAG, SELFMAG) == 0 && tenon_elf_open(image, UINT32_MAX, elf);
}

/* The section that lists an entry's attributes. */
static bool find_attributes(const tenon_elf *elf, const char *symbol, tenon_bytes *attributes)
{
    return tenon_elf_named_section(elf, ".nv.info.", symbol, attributes);
}

static bool cubin_field(tenon_bytes attributes, size_t index, size_t *offset, size_t *size)
{
    struct {
        uint8_t format, attribute;
        uint16_t bytes;
    } head;
    struct {
        uint32_t unused;
        uint16_t index, offset;
        uint32_t flags;
    } parameter;
    tenon_bytes part;
    while (tenon_bytes_take(&attributes, sizeof head, &part)) {
        memcpy(&head, part.at, sizeof head);
        if (head.format != FORMAT_SIZED || !tenon_bytes_take(&attributes, head.bytes, &part) ||
            head.attribute != ATTRIBUTE_PARAMETER)
            continue;
        memcpy(&parameter, part.at, sizeof parameter);
        *offset = parameter.offset;
        *size = parameter.flags >> 18;
        if (parameter.index == index)
            return true;
    }
    return false;
}

static const char *ptx_entry(const char *text, const char *symbol)
{
    char wanted[160];
    (void)snprintf(wanted, sizeof wanted, ".entry %s(", symbol);
    return strstr(text, wanted);
}

/* Parameters are written as ".param .u64 name" or as ".param .align 8 .b8 name[32]". */
static bool ptx_field(const char *entry, size_t index, size_t *offset, size_t *size)
{
    const char *end = strchr(entry, ')');
    *offset = *size = 0;
    for (size_t i = 0; i <= index; ++i) {
        entry = strstr(entry, ".param .");
        if (!entry || entry > end)
            return false;
        entry += strlen(".param .");
        const size_t number = strtoul(entry + strcspn(entry, "123456789"), NULL, 10);
        const size_t alignment = *entry == 'a' ? number : number / 8;
        *offset = (*offset + *size + alignment - 1) & -alignment;
        *size = *entry == 'a' ? strtoul(strchr(entry, '[') + 1, NULL, 10) : alignment;
    }
    return true;
}

bool cubin_valid(const void *image)
{
    tenon_elf elf;
    return open_cubin(image, &elf) || strstr(image, "\n.target sm_");
}

bool cubin_has_entry(const void *image, const char *symbol)
{
    tenon_elf elf;
    tenon_bytes attributes;
    return open_cubin(image, &elf) ? find_attributes(&elf, symbol, &attributes)
                                   : ptx_entry(image, symbol) != NULL;
}

bool cubin_parameter(const void *image, const char *symbol, size_t index, size_t *offset,
                     size_t *size)
{
    tenon_elf elf;
    tenon_bytes attributes;
    if (!open_cubin(image, &elf))
        return ptx_field(ptx_entry(image, symbol), index, offset, size);
    return find_attributes(&elf, symbol, &attributes) &&
           cubin_field(attributes, index, offset, size);
}
