/* Reading a kernel's parameters, shared arrays and constant tables from DWARF. */
#include "libdw.h"

/* The type of an entry, without typedefs and qualifiers. False if it has none. */
static bool type_of(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return libdw.dwarf_formref_die(libdw.dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
           libdw.dwarf_peel_type(type, type) == 0;
}

static uint64_t size_of(Dwarf_Die *type)
{
    Dwarf_Word bytes = 0;
    return libdw.dwarf_aggregate_size(type, &bytes) == 0 ? bytes : 0;
}

/* Clears the flags of the bytes that hold a value. Unions and bit-fields stay padding, since a
 * sound kernel may copy one that it has set only in part. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the type */
static void mark_values(Dwarf_Die *type, bool *is_padding, uint64_t room)
{
    const uint64_t bytes = size_of(type);
    const int tag = libdw.dwarf_tag(type);
    Dwarf_Die part;
    if (bytes > room || tag == DW_TAG_union_type)
        return;
    if (tag == DW_TAG_structure_type) {
        EACH_CHILD(member, type) {
            const uint64_t offset = die_number(&member, DW_AT_data_member_location, bytes);
            if (offset < bytes && !die_number(&member, DW_AT_bit_size, 0) &&
                type_of(&member, &part))
                mark_values(&part, is_padding + offset, bytes - offset);
        }
    } else if (tag == DW_TAG_array_type && type_of(type, &part)) {
        const uint64_t step = size_of(&part);
        for (uint64_t offset = 0; step > 0 && offset < bytes; offset += step)
            mark_values(&part, is_padding + offset, bytes - offset);
    } else {
        memset(is_padding, false, bytes);
    }
}

static void read_element(Dwarf_Die *type, element_type *element)
{
    const uint64_t bytes = size_of(type);
    const int tag = libdw.dwarf_tag(type);
    *element = (element_type){bytes ? bytes : 1, NULL};
    if (bytes > 0 && (tag == DW_TAG_structure_type || tag == DW_TAG_union_type)) {
        element->is_padding = memset(sanitizer_need(malloc(bytes)), true, bytes);
        mark_values(type, element->is_padding, bytes);
    }
}

static void add_parameter(Dwarf_Die *die, kernel_variables *to)
{
    to->parameters = sanitizer_grow(to->parameters, to->parameter_count, &to->parameter_capacity,
                                    sizeof *to->parameters);
    element_type *added = &to->parameters[to->parameter_count++];
    *added = (element_type){1, NULL};
    Dwarf_Die type, target;
    if (type_of(die, &type) && libdw.dwarf_tag(&type) == DW_TAG_pointer_type &&
        type_of(&type, &target))
        read_element(&target, added);
}

static void read_extents(Dwarf_Die *type, shared_array *array)
{
    EACH_CHILD(range, type) {
        const uint64_t extent =
            die_number(&range, DW_AT_count, die_number(&range, DW_AT_upper_bound, 0) + 1);
        if (array->rank < MAX_RANK)
            array->extents[array->rank++] = extent;
        else
            array->extents[MAX_RANK - 1] *= extent;
    }
}

/* Whether a variable has a fixed place in the image. */
static bool find_offset(Dwarf_Die *die, uint64_t *offset)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *location = NULL;
    size_t length = 0;
    if (libdw.dwarf_getlocation(libdw.dwarf_attr_integrate(die, DW_AT_location, &attribute),
                                &location, &length) != 0 ||
        length != 1 || location->atom != DW_OP_addr)
        return false;
    *offset = location->number;
    return true;
}

static bool is_shared(Dwarf_Die *die)
{
    return die_number(die, DW_AT_alignment, 0) == TN_SHARED_ALIGNMENT;
}

/* Reads the name that TN_SIZED_ARRAY_ gives. */
static void read_if_sized(shared_array *array, size_t parameter_count)
{
    static const char prefix[] = "tn_sized_";
    if (!array->name || strncmp(array->name, prefix, sizeof prefix - 1) != 0)
        return;
    char *end = NULL;
    const unsigned long index = strtoul(array->name + sizeof prefix - 1, &end, 10);
    if (*end == '_' && index < parameter_count) {
        array->size_parameter = (uint32_t)index;
        array->name = end + 1;
    }
}

static void add_if_shared(Dwarf_Die *die, kernel_variables *to)
{
    uint64_t offset = 0;
    Dwarf_Die type, inner;
    if (!is_shared(die) || !type_of(die, &type) || !find_offset(die, &offset))
        return;
    to->shared =
        sanitizer_grow(to->shared, to->shared_count, &to->shared_capacity, sizeof *to->shared);
    shared_array *added = &to->shared[to->shared_count++];
    *added =
        (shared_array){.name = libdw.dwarf_diename(die), .offset = offset, .bytes = size_of(&type)};
    read_if_sized(added, to->parameter_count);
    for (; libdw.dwarf_tag(&type) == DW_TAG_array_type && type_of(&type, &inner); type = inner)
        read_extents(&type, added);
    read_element(&type, &added->element);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the scopes of a kernel */
static void read_scope(Dwarf_Die *scope, kernel_variables *to)
{
    EACH_CHILD(child, scope) {
        const int tag = libdw.dwarf_tag(&child);
        const char *name = libdw.dwarf_diename(&child);
        /* The dialect puts a parameter of its own before the author's. */
        if (tag == DW_TAG_formal_parameter && name && strcmp(name, "tn_mine") != 0)
            add_parameter(&child, to);
        else if (tag == DW_TAG_variable)
            add_if_shared(&child, to);
        else if (tag == DW_TAG_lexical_block)
            read_scope(&child, to);
    }
}

void debug_info_read_kernel(debug_info *info, const char *name, kernel_variables *variables)
{
    static const char prefix[] = "tn_body_";
    EACH_CHILD(child, &info->unit) {
        const char *found = libdw.dwarf_diename(&child);
        if (libdw.dwarf_tag(&child) == DW_TAG_subprogram && found &&
            strncmp(found, prefix, sizeof prefix - 1) == 0 &&
            strcmp(found + sizeof prefix - 1, name) == 0) {
            read_scope(&child, variables);
            return;
        }
    }
}

void kernel_variables_release(kernel_variables *variables)
{
    for (size_t i = 0; i < variables->parameter_count; ++i)
        free(variables->parameters[i].is_padding);
    for (size_t i = 0; i < variables->shared_count; ++i)
        free(variables->shared[i].element.is_padding);
    free(variables->parameters);
    free(variables->shared);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the scopes of a kernel */
static void read_tables(Dwarf_Die *scope, debug_info *to)
{
    EACH_CHILD(child, scope) {
        const int tag = libdw.dwarf_tag(&child);
        const char *name = tag == DW_TAG_variable ? libdw.dwarf_diename(&child) : NULL;
        uint64_t offset = 0;
        Dwarf_Die type;
        if (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block) {
            read_tables(&child, to);
        } else if (name && find_offset(&child, &offset) && !is_shared(&child) &&
                   type_of(&child, &type)) {
            to->tables = sanitizer_grow(to->tables, to->table_count, &to->table_capacity,
                                        sizeof *to->tables);
            to->tables[to->table_count++] = (constant_table){name, offset, size_of(&type)};
        }
    }
}

const constant_table *debug_info_find_table(debug_info *info, uint64_t offset)
{
    if (!info->has_read_tables) {
        read_tables(&info->unit, info);
        info->has_read_tables = true;
    }
    for (size_t i = 0; i < info->table_count; ++i) {
        if (offset - info->tables[i].offset < info->tables[i].bytes)
            return &info->tables[i];
    }
    return NULL;
}
