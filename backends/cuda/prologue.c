/* The source cannot answer this: compilers move read-only loads above the wait, and a native kernel
 * may lack it. So the machine code is read. NVIDIA does not document it; these encodings are what
 * its disassembler shows, and whatever is not recognised, PTX included, counts as not waiting. */
#include "prologue.h"

#include <tenon/backend/elf.h>

#define SECTION_PREFIX ".text."

enum {
    FIRST_KNOWN_MAJOR = 9,
    LAST_KNOWN_MAJOR = 12,
    INSTRUCTION_BYTES = 16,
    /* From the lowest bit: 9 for the operation, 3 for the form of its operands, 4 for a predicate.
     */
    OPERATION_MASK = 0x1ff,
    OPCODE_MASK = 0xfff,
    UNCONDITIONAL_WAIT = 0x782e /* ACQBULK */
};

/* These use only registers, parameters and constants, whatever the form of their operands. */
static const uint16_t arithmetic[] = {
    0x002 /* MOV */,        0x007 /* SEL */,   0x00c /* ISETP */,
    0x010 /* IADD3 */,      0x011 /* LEA */,   0x012 /* LOP3 */,
    0x016 /* PRMT */,       0x019 /* SHF */,   0x020 /* FMUL */,
    0x021 /* FADD */,       0x023 /* FFMA */,  0x024 /* IMAD */,
    0x025 /* IMAD.WIDE */,  0x028 /* DMUL */,  0x029 /* DADD */,
    0x02b /* DFMA */,       0x031 /* HFMA2 */, 0x035 /* HFMA2.MMA, IADD */,
    0x036 /* VIADD */,      0x082 /* UMOV */,  0x08c /* UISETP */,
    0x090 /* UIADD3 */,     0x091 /* ULEA */,  0x092 /* ULOP3 */,
    0x096 /* UPRMT */,      0x099 /* USHF */,  0x0a4 /* UIMAD */,
    0x0a5 /* UIMAD.WIDE */,
};

/* These are harmless in this form alone. Another form may be another instruction: 0x7ac loads a
 * constant, and 0x9ac loads through an address. */
static const uint16_t exact[] = {
    0x7ac /* LDCU */, 0x805 /* CS2R */, 0x82d /* PREEXIT */, 0x918 /* NOP */, 0x919 /* S2R */,
    0x945 /* BSSY */, 0x9c3 /* S2UR */, 0xab9 /* ULDC */,    0xb82 /* LDC */,
};

static bool is_listed(unsigned code, const uint16_t *list, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        if (list[i] == code)
            return true;
    }
    return false;
}

static bool is_harmless(unsigned instruction)
{
    return is_listed(instruction & OPERATION_MASK, arithmetic,
                     sizeof arithmetic / sizeof *arithmetic) ||
           is_listed(instruction & OPCODE_MASK, exact, sizeof exact / sizeof *exact);
}

static bool names_entry(tenon_bytes names, uint32_t offset, const char *symbol)
{
    const size_t prefix = strlen(SECTION_PREFIX);
    tenon_bytes name;
    return tenon_bytes_part(names, offset, prefix + strlen(symbol) + 1, &name) &&
           memcmp(name.at, SECTION_PREFIX, prefix) == 0 &&
           memcmp(name.at + prefix, symbol, name.size - prefix) == 0;
}

/* Each entry starts a section of its own. */
static bool find_code(const tenon_elf *elf, const char *symbol, tenon_bytes *code)
{
    Elf64_Shdr section;
    tenon_bytes names;
    if (!tenon_elf_section(elf, elf->header.e_shstrndx, &section) ||
        !tenon_bytes_part(elf->file, section.sh_offset, section.sh_size, &names))
        return false;
    for (uint32_t i = 0; tenon_elf_section(elf, i, &section); ++i) {
        if (names_entry(names, section.sh_name, symbol))
            return tenon_bytes_part(elf->file, section.sh_offset, section.sh_size, code);
    }
    return false;
}

bool prologue_waits(const void *image, uint64_t size, const char *symbol, int major)
{
    tenon_elf elf;
    tenon_bytes code;
    if (major < FIRST_KNOWN_MAJOR || major > LAST_KNOWN_MAJOR ||
        !tenon_elf_open(image, size, &elf) || !find_code(&elf, symbol, &code))
        return false;
    for (tenon_bytes next; tenon_bytes_take(&code, INSTRUCTION_BYTES, &next);) {
        const unsigned instruction = next.at[0] | (unsigned)next.at[1] << 8;
        if (!is_harmless(instruction))
            return instruction == UNCONDITIONAL_WAIT;
    }
    return false;
}
