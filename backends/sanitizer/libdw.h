/* The functions of libdw and libelf, which are opened at run time so that the backend loads, and
 * explains itself, without them. For debug_info.c and variables.c. */
#ifndef SANITIZER_LIBDW_H
#define SANITIZER_LIBDW_H

#include "debug_info.h"

#include <tenon/backend/library.h>

#include <dwarf.h>
#include <elfutils/libdw.h>

#define LIBDW_FUNCTIONS(X)  \
    X(elf_version)          \
    X(elf_memory)           \
    X(elf_end)              \
    X(dwarf_begin_elf)      \
    X(dwarf_end)            \
    X(dwarf_nextcu)         \
    X(dwarf_offdie)         \
    X(dwarf_child)          \
    X(dwarf_siblingof)      \
    X(dwarf_tag)            \
    X(dwarf_diename)        \
    X(dwarf_haspc)          \
    X(dwarf_attr_integrate) \
    X(dwarf_formudata)      \
    X(dwarf_formstring)     \
    X(dwarf_formref_die)    \
    X(dwarf_getlocation)    \
    X(dwarf_peel_type)      \
    X(dwarf_aggregate_size) \
    X(dwarf_getsrc_die)     \
    X(dwarf_getsrcfiles)    \
    X(dwarf_filesrc)        \
    X(dwarf_linesrc)        \
    X(dwarf_lineno)

extern struct libdw {
    LIBDW_FUNCTIONS(TENON_SYMBOL_MEMBER)
} libdw;

struct debug_info {
    char *bytes; /* a copy of the image, since libelf may write to what it is given */
    Elf *elf;
    Dwarf *dwarf;
    Dwarf_Die unit; /* of the kernels' source, which is linked first */

    bool has_read_tables; /* they are read when first needed */
    constant_table *tables;
    size_t table_count, table_capacity;
};

/* Runs the next statement with `child` at each child of an entry. */
#define EACH_CHILD(child, parent)                                                            \
    for (Dwarf_Die child, *more_ = libdw.dwarf_child(parent, &child) ? NULL : &child; more_; \
         more_ = libdw.dwarf_siblingof(&child, &child) ? NULL : &child)

/* An attribute that is a constant, or `otherwise`. */
static inline uint64_t die_number(Dwarf_Die *die, unsigned name, uint64_t otherwise)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    return libdw.dwarf_formudata(libdw.dwarf_attr_integrate(die, name, &attribute), &value) == 0
               ? value
               : otherwise;
}

#endif
