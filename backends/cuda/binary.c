#include "binary.h"

#include "tags.h"

#include <tenon/backend/elf.h>
#include <tenon/backend/slots.h>

enum {
    MACHINE_CUDA = 190,
    FORMAT_SIZED = 4, /* of an attribute whose 16-bit value is the size of what follows */
    ATTRIBUTE_PARAMETER = 0x17,
    NOTE_TOOL = 2000 /* the name, version and options of a tool that made the cubin */
};

/* The compute capability in a cubin's header, or 0 if its layout is unknown. */
static int header_capability(const Elf64_Ehdr *header)
{
    static const struct {
        unsigned char abi, version, shift;
    } layouts[] = {{0x33, 7, 0}, {0x41, 8, 8}};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; ++i) {
        if (header->e_ident[EI_OSABI] == layouts[i].abi &&
            header->e_ident[EI_ABIVERSION] == layouts[i].version)
            return (int)(header->e_flags >> layouts[i].shift & 0xff);
    }
    return 0;
}

/* Compares the tag that `text` starts with, if any, with the one that the image should have. */
static tenon_status compare(const char *tag, target wanted, const char *text)
{
    target found;
    const char *end = target_read(text, &found);
    if (!end || (found.capability == wanted.capability && found.reach == wanted.reach))
        return TENON_OK;
    return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image tagged %s was compiled for %.*s", tag,
                      (int)(end - text), text);
}

static const char *arch_option(tenon_bytes note)
{
    static const char option[] = "-arch ";
    for (uint64_t i = 0; i + strlen(option) <= note.size; ++i) {
        if (memcmp(note.at + i, option, strlen(option)) == 0)
            return (const char *)note.at + i + strlen(option);
    }
    return NULL;
}

static tenon_status check_cubin(const char *tag, target wanted, const tenon_elf *elf)
{
    if (elf->header.e_machine != MACHINE_CUDA)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image tagged %s is not for an NVIDIA GPU",
                          tag);
    if (wanted.ptx)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image tagged %s is a cubin, not PTX", tag);
    const int capability = header_capability(&elf->header);
    if (capability && capability != wanted.capability)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image tagged %s was compiled for sm_%d", tag,
                          capability);

    /* The suffix is only in the tools' options. A linked cubin also has the notes of its inputs,
     * whose targets may be wider, so one note that agrees is enough. */
    tenon_status status = TENON_OK;
    tenon_elf_cursor cursor = {0};
    tenon_bytes note;
    while (tenon_elf_next_note(elf, "NVIDIA Corp", NOTE_TOOL, &cursor, &note)) {
        const char *arch = arch_option(note);
        if (!arch)
            continue;
        status = compare(tag, wanted, arch);
        if (!status)
            break;
    }
    return status;
}

static tenon_status check_ptx(const char *tag, target wanted, const char *text)
{
    static const char directive[] = "\n.target ";
    const char *line = strstr(text, directive);
    if (!line)
        return TENON_OK;
    if (!wanted.ptx)
        return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the image tagged %s is PTX, not a cubin", tag);
    return compare(tag, wanted, line + strlen(directive));
}

tenon_status image_check(const char *tag, const void *bytes, uint64_t size)
{
    target wanted;
    if (!target_read(tag, &wanted))
        return tag_check(tag);
    tenon_elf elf;
    return tenon_elf_open(bytes, size, &elf) ? check_cubin(tag, wanted, &elf)
                                             : check_ptx(tag, wanted, bytes);
}

static uint32_t count_in_cubin(const tenon_elf *elf, const char *symbol)
{
    uint32_t count = 0;
    tenon_bytes attributes, head, value;
    if (!header_capability(&elf->header) ||
        !tenon_elf_named_section(elf, ".nv.info.", symbol, &attributes))
        return 0;
    while (tenon_bytes_take(&attributes, 4, &head)) {
        if (head.at[0] != FORMAT_SIZED)
            continue;
        if (!tenon_bytes_take(&attributes, head.at[2] + 256U * head.at[3], &value))
            return 0;
        count += head.at[1] == ATTRIBUTE_PARAMETER;
    }
    return count;
}

static uint32_t count_in_ptx(const char *text, const char *symbol)
{
    static const char directive[] = ".entry ";
    const size_t length = strlen(symbol);
    while ((text = strstr(text, directive))) {
        text += strlen(directive);
        if (strncmp(text, symbol, length) != 0 || text[length] != '(')
            continue;
        uint32_t count = 0;
        for (; *text && *text != ')'; ++text)
            count += strncmp(text, ".param", strlen(".param")) == 0;
        return count;
    }
    return 0;
}

uint32_t binary_parameter_count(const void *bytes, uint64_t size, const char *symbol)
{
    tenon_elf elf;
    return tenon_elf_open(bytes, size, &elf) ? count_in_cubin(&elf, symbol)
                                             : count_in_ptx(bytes, symbol);
}
