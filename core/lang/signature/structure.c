#include "lang/signature/structure.h"

#include "base/error.h"
#include "base/text.h"
#include "lang/signature/extent.h"
#include "lang/signature/qualifiers.h"

#include <stdlib.h>
#include <string.h>

typedef struct draft {
    span name;
    type_info info;
    type_member member[STRUCT_MAX_MEMBERS];
    span member_name[STRUCT_MAX_MEMBERS];
    text members; /* canonical */
} draft;

#define FAIL_STRUCT(it, format, ...)                                                          \
    TENON_FAIL(TENON_ERROR_SIGNATURE, "struct \"%s\": " format, span_show((it)->name).string, \
               __VA_ARGS__)

#define FAIL_MEMBER(it, member, format, ...) \
    FAIL_STRUCT(it, "member \"%s\": " format, qualifiers_show(member).string, __VA_ARGS__)

/* Multiplies `bytes` by each extent, saturating just past the limit. */
static tenon_status read_extents(draft *it, span name, span *rest, uint64_t *bytes)
{
    for (int count = 1; token_accept(rest, "["); ++count) {
        const span expression = token_take_until(rest, ']');
        uint32_t extent = 0;
        if (!token_accept(rest, "]") || !extent_evaluate(expression, &extent))
            return FAIL_MEMBER(it, name,
                               "the extent \"%s\" is not a positive constant of integers and "
                               "+ - * / %% << >>; an enumerator is not followed, but a macro is",
                               span_show(expression).string);
        if (count > STRUCT_MAX_EXTENTS)
            return FAIL_MEMBER(it, name, "more than the limit of %d extents", STRUCT_MAX_EXTENTS);
        *bytes = *bytes * extent > STRUCT_MAX_BYTES ? STRUCT_MAX_BYTES + 1 : *bytes * extent;
        text_add(&it->members, "[%u]", extent);
    }
    return TENON_OK;
}

static tenon_status place_member(draft *it, span name, tenon_type type, uint64_t bytes)
{
    const type_info *element = type_find(type);
    type_info *info = &it->info;
    const uint64_t offset = align_offset(info->size_bytes, element->align_bytes);
    if (offset + bytes > STRUCT_MAX_BYTES)
        return FAIL_MEMBER(it, name, "it ends past the limit of %d bytes", STRUCT_MAX_BYTES);
    if (info->member_count == STRUCT_MAX_MEMBERS)
        return FAIL_STRUCT(it, "more than the limit of %d members", STRUCT_MAX_MEMBERS);
    for (uint32_t i = 0; i < info->member_count; ++i) {
        if (span_compare(it->member_name[i], name) == 0)
            return FAIL_STRUCT(it, "two members are named \"%.*s\"", SPAN_ARGS(name));
    }
    it->member_name[info->member_count] = name;
    it->member[info->member_count++] = (type_member){NULL, type, (uint32_t)offset};
    info->size_bytes = (uint32_t)(offset + bytes);
    if (element->align_bytes > info->align_bytes)
        info->align_bytes = element->align_bytes;
    if (element->depth >= info->depth)
        info->depth = element->depth + 1;
    return TENON_OK;
}

static tenon_status read_declarator(draft *it, span declaration, span declarator, tenon_type type)
{
    const span name = token_next(&declarator);
    uint64_t bytes = tenon_type_size(type);
    if (token_is_name(name)) {
        text_add(&it->members, "%s%s %.*s", it->info.member_count > 0 ? " " : "",
                 tenon_type_name(type), SPAN_ARGS(name));
        TRY(read_extents(it, name, &declarator, &bytes));
        text_add(&it->members, ";");
    }
    if (!token_is_name(name) || token_peek(declarator).length > 0)
        return FAIL_MEMBER(it, declaration, "%s",
                           "expected a type, a name and any extents, with no qualifier, attribute "
                           "or bit-field");
    return place_member(it, name, type, bytes);
}

static tenon_status read_declaration(scope *in, draft *it, span declaration)
{
    span rest = declaration;
    if (token_take_until(&rest, '*').length < declaration.length)
        return FAIL_MEMBER(it, declaration, "%s",
                           "a TN_STRUCT cannot hold a pointer; pass the buffer as a parameter");
    rest = declaration;
    if (qualifiers_read(&rest, QUALIFIER_GLOBAL))
        return FAIL_MEMBER(it, declaration, "%s", "only a pointer is TN_GLOBAL");
    const span type_name = token_next(&rest);
    tenon_type type = 0;
    TRY(scope_find(in, type_name, &type));
    if (!type)
        return FAIL_MEMBER(it, declaration, "\"%s\" is not a type that a member may have: %s",
                           qualifiers_show(type_name).string,
                           span_is(type_name, "const") ? "leave it out" : scope_hint(type_name));
    do {
        TRY(read_declarator(it, declaration, token_take_until(&rest, ','), type));
    } while (token_accept(&rest, ","));
    return TENON_OK;
}

static tenon_status read_members(scope *in, draft *it, span list)
{
    const span prefix = span_of(RESULT_PREFIX);
    if (!token_is_name(it->name) || scope_find_scalar(it->name) ||
        (it->name.length >= prefix.length &&
         memcmp(it->name.start, prefix.start, prefix.length) == 0))
        return FAIL_STRUCT(it,
                           "the name must be an identifier of at most %d characters that is "
                           "not one of Tenon's types",
                           TOKEN_MAX_NAME_BYTES);
    span rest;
    if (!token_take_list(&list, &rest) || token_peek(list).length > 0)
        return FAIL_STRUCT(it, "%s", "the members must stand in one pair of parentheses");
    text_add(&it->members, "(");
    while (token_peek(rest).length > 0) {
        const span declaration = token_take_until(&rest, ';');
        if (!token_accept(&rest, ";"))
            return FAIL_MEMBER(it, declaration, "%s", "a semicolon must follow it");
        if (token_peek(declaration).length > 0)
            TRY(read_declaration(in, it, declaration));
    }
    text_add(&it->members, ")");
    return it->info.member_count > 0 ? TENON_OK : FAIL_STRUCT(it, "%s", "it has no members");
}

static tenon_status intern(draft *it, tenon_type *type)
{
    text names = {0};
    text_add(&names, "%.*s%c", SPAN_ARGS(it->name), 0);
    for (uint32_t i = 0; i < it->info.member_count; ++i)
        text_add(&names, "%.*s%c", SPAN_ARGS(it->member_name[i]), 0);
    if (names.failed || it->members.failed) {
        text_release(&names);
        return FAIL_NO_MEMORY();
    }
    const char *name = it->info.name = names.data;
    for (uint32_t i = 0; i < it->info.member_count; ++i) {
        name += strlen(name) + 1;
        it->member[i].name = name;
    }
    it->info.members = it->members.data;
    it->info.member = it->member;
    it->info.size_bytes = (uint32_t)align_offset(it->info.size_bytes, it->info.align_bytes);
    const tenon_status status = type_intern(&it->info, type);
    text_release(&names);
    return status;
}

tenon_status structure_parse(scope *in, span name, span list, tenon_type *type)
{
    draft *it = calloc(1, sizeof *it);
    if (!it)
        return FAIL_NO_MEMORY();
    it->name = name;
    it->info.align_bytes = 1;
    const bool too_deep = ++in->depth > STRUCT_MAX_DEPTH;
    tenon_status status = too_deep ? TENON_OK : read_members(in, it, list);
    --in->depth;
    if (status == TENON_OK && (too_deep || it->info.depth > STRUCT_MAX_DEPTH))
        status = FAIL_STRUCT(it, "it contains itself, or structs nest past the limit of %d levels",
                             STRUCT_MAX_DEPTH);
    if (status == TENON_OK)
        status = intern(it, type);
    text_release(&it->members);
    free(it);
    return status;
}
