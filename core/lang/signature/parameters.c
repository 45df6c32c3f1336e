#include "lang/signature/parameters.h"

#include "base/error.h"
#include "lang/signature/count.h"
#include "lang/signature/qualifiers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    POINTER_BYTES = 8,
    RESULT_BYTES = 32
};

typedef struct draft {
    span name;
    signature signature;
    parameter parameter[SIGNATURE_MAX_PARAMETERS];
    span parameter_name[SIGNATURE_MAX_PARAMETERS];
    uint32_t align_bytes;
} draft;

#define FAIL_KERNEL(it, format, ...)                                                          \
    TENON_FAIL(TENON_ERROR_SIGNATURE, "kernel \"%s\": " format, span_show((it)->name).string, \
               __VA_ARGS__)

#define FAIL_PARAMETER(it, spelt, format, ...)                                            \
    FAIL_KERNEL(it, "parameter %u, \"%s\": " format, (it)->signature.parameter_count + 1, \
                qualifiers_show(spelt).string, __VA_ARGS__)

static tenon_status read_type(scope *in, const draft *it, span spelt, span word, parameter *read)
{
    const size_t prefix = strlen(RESULT_PREFIX);
    read->layout.kind = TENON_PARAMETER_VALUE;
    if (word.length > prefix && memcmp(word.start, RESULT_PREFIX, prefix) == 0) {
        word = (span){word.start + prefix, word.length - prefix};
        read->layout.kind = TENON_PARAMETER_RESULT;
    }
    TRY(scope_find(in, word, &read->type));
    if (!read->type)
        return FAIL_PARAMETER(it, spelt, "\"%s\" is not a type that a kernel may take: %s",
                              qualifiers_show(word).string, scope_hint(word));
    return TENON_OK;
}

static tenon_status refuse_ending(const draft *it, span spelt, span token)
{
    if (token.length == 0)
        return FAIL_PARAMETER(it, spelt, "%s", "it needs a type and a name");
    if (token.length > TOKEN_MAX_NAME_BYTES)
        return FAIL_PARAMETER(it, spelt, "the name is longer than the limit of %d characters",
                              TOKEN_MAX_NAME_BYTES);
    return FAIL_PARAMETER(it, spelt, "\"%s\" is out of place: %s", span_show(token).string,
                          span_is(token, "[")   ? "write a pointer, not an array"
                          : span_is(token, "*") ? "a pointer points to a scalar or a struct"
                          : span_is(token, "_Complex")
                              ? scope_hint(token)
                              : "write \"type name\" or \"TN_GLOBAL const type *name\"");
}

static tenon_status read_parameter(scope *in, const draft *it, span spelt, parameter *read,
                                   span *name)
{
    span rest = spelt;
    unsigned of_target = qualifiers_read(&rest, QUALIFIER_CONST | QUALIFIER_GLOBAL);
    if (token_peek(rest).length == 0)
        return refuse_ending(it, spelt, token_peek(rest));
    TRY(read_type(in, it, spelt, token_next(&rest), read));
    of_target |= qualifiers_read(&rest, QUALIFIER_CONST | QUALIFIER_GLOBAL);
    if (read->layout.kind == TENON_PARAMETER_VALUE && token_accept(&rest, "*")) {
        read->layout.kind = TENON_PARAMETER_POINTER;
        read->is_const = of_target & QUALIFIER_CONST;
        read->is_global = of_target & QUALIFIER_GLOBAL;
        read->is_restrict =
            qualifiers_read(&rest, QUALIFIER_CONST | QUALIFIER_RESTRICT) & QUALIFIER_RESTRICT;
    }
    *name = token_next(&rest);
    if (!token_is_name(*name))
        return refuse_ending(it, spelt, *name);
    if (token_peek(rest).length > 0)
        return refuse_ending(it, spelt, token_is_name(token_peek(rest)) ? *name : token_peek(rest));
    if (read->layout.kind != TENON_PARAMETER_POINTER && (of_target & QUALIFIER_GLOBAL))
        return FAIL_PARAMETER(it, spelt, "%s", "only a pointer is TN_GLOBAL");
    return TENON_OK;
}

static tenon_status check_result(const draft *it, span spelt, const type_info *type)
{
    if (it->signature.result_count == TN_MAX_RESULTS)
        return FAIL_PARAMETER(it, spelt, "more than the limit of %d results", TN_MAX_RESULTS);
    if (type->size_bytes > TN_MAX_RESULT_SIZE)
        return FAIL_PARAMETER(it, spelt, "a result of %u bytes is past the limit of %d",
                              type->size_bytes, TN_MAX_RESULT_SIZE);
    return TENON_OK;
}

static tenon_status place_parameter(draft *it, span spelt, parameter *read)
{
    const type_info *type = type_find(read->type);
    const bool is_value = read->layout.kind == TENON_PARAMETER_VALUE;
    const bool is_result = read->layout.kind == TENON_PARAMETER_RESULT;
    if (is_result)
        TRY(check_result(it, spelt, type));
    const uint32_t align_bytes = is_value ? type->align_bytes : POINTER_BYTES;
    read->layout.size_bytes = is_value    ? type->size_bytes
                              : is_result ? RESULT_BYTES
                                          : POINTER_BYTES;
    read->layout.offset_bytes = (uint32_t)align_offset(it->signature.block_bytes, align_bytes);
    it->signature.block_bytes = read->layout.offset_bytes + read->layout.size_bytes;
    if (it->signature.block_bytes > SIGNATURE_MAX_BLOCK_BYTES)
        return FAIL_PARAMETER(it, spelt,
                              "the arguments take more than the limit of %d bytes; pass a large "
                              "struct in a buffer",
                              SIGNATURE_MAX_BLOCK_BYTES);
    it->align_bytes = align_bytes > it->align_bytes ? align_bytes : it->align_bytes;
    it->signature.result_count += is_result;
    return TENON_OK;
}

static bool names_next_array(const draft *it, span name)
{
    char expected[sizeof SHARED_PARAMETER_PREFIX "4294967295_"];
    snprintf(expected, sizeof expected, SHARED_PARAMETER_PREFIX "%u_", it->signature.shared_count);
    return span_is(name, expected);
}

/* A manifest gives a hidden parameter no type, though a record does. False for any other. */
static bool read_hidden(const draft *it, span spelt, parameter *read, span *name)
{
    *name = token_next(&spelt);
    const bool is_messages = span_is(*name, MESSAGES_PARAMETER);
    if (token_peek(spelt).length > 0 || !(is_messages || names_next_array(it, *name)))
        return false;
    read->type = TENON_U32;
    read->layout.kind = is_messages ? TENON_PARAMETER_POINTER : TENON_PARAMETER_VALUE;
    return true;
}

/* Counts it as an argument, or as one of the hidden parameters, which follow those. */
static tenon_status count_parameter(draft *it, span spelt, const parameter *read, span name)
{
    signature *kernel = &it->signature;
    const bool may_be_hidden = kernel->argument_count > 0 && read->type == TENON_U32;
    const bool follows_arguments = kernel->argument_count == kernel->parameter_count;
    if (may_be_hidden && read->layout.kind == TENON_PARAMETER_VALUE && names_next_array(it, name))
        ++kernel->shared_count;
    else if (!follows_arguments)
        return FAIL_PARAMETER(it, spelt, "%s", "it follows one that is Tenon's own");
    else if (may_be_hidden && read->layout.kind == TENON_PARAMETER_POINTER &&
             span_is(name, MESSAGES_PARAMETER))
        kernel->has_messages = true;
    else
        ++kernel->argument_count;
    return TENON_OK;
}

static tenon_status add_parameter(scope *in, draft *it, span spelt)
{
    const uint32_t index = it->signature.parameter_count;
    if (index == SIGNATURE_MAX_PARAMETERS)
        return FAIL_KERNEL(it, "more than the limit of %d parameters", SIGNATURE_MAX_PARAMETERS);
    it->parameter[index] = (parameter){0};
    if (!read_hidden(it, spelt, &it->parameter[index], &it->parameter_name[index]))
        TRY(read_parameter(in, it, spelt, &it->parameter[index], &it->parameter_name[index]));
    TRY(count_parameter(it, spelt, &it->parameter[index], it->parameter_name[index]));
    for (uint32_t i = 0; i < index; ++i) {
        if (span_compare(it->parameter_name[i], it->parameter_name[index]) == 0)
            return FAIL_PARAMETER(it, spelt, "parameter %u has the same name", i + 1);
    }
    TRY(place_parameter(it, spelt, &it->parameter[index]));
    ++it->signature.parameter_count;
    return TENON_OK;
}

/* `rest` follows GROUP_SIZE_WORD. */
static tenon_status read_group_size(draft *it, span rest)
{
    it->signature.group_size = count_read(&rest, SIGNATURE_MAX_GROUP_SIZE);
    if (it->signature.group_size == 0 || token_peek(rest).length > 0)
        return FAIL_KERNEL(it, "its group size must be a number from 1 to %d, and end the list",
                           SIGNATURE_MAX_GROUP_SIZE);
    return TENON_OK;
}

static void add_declaration(text *to, const draft *it, uint32_t index)
{
    const parameter *one = &it->parameter[index];
    text_add(to, "%s%s%s %s%s%.*s", one->is_const ? "const " : "",
             one->layout.kind == TENON_PARAMETER_RESULT ? RESULT_PREFIX : "",
             tenon_type_name(one->type), one->layout.kind == TENON_PARAMETER_POINTER ? "*" : "",
             one->is_restrict ? "restrict " : "", SPAN_ARGS(it->parameter_name[index]));
}

/* One allocation: the parameters, the kernel's name, the list, and each declaration. */
static tenon_status finish(const draft *it, signature *parsed)
{
    const uint32_t count = it->signature.parameter_count;
    text all = {0};
    text_append(&all, it->parameter, count * sizeof(parameter));
    text_add(&all, "%.*s%c(", SPAN_ARGS(it->name), 0);
    for (uint32_t i = 0; i < it->signature.argument_count; ++i) {
        text_append(&all, ", ", i > 0 ? 2 : 0);
        add_declaration(&all, it, i);
    }
    text_add(&all, ")");
    for (uint32_t i = 0; i < count; ++i) {
        text_append(&all, "", 1);
        add_declaration(&all, it, i);
    }
    parameter *parameters = (void *)text_take(&all);
    if (!parameters)
        return FAIL_NO_MEMORY();
    *parsed = it->signature;
    parsed->block_bytes = (uint32_t)align_offset(parsed->block_bytes, it->align_bytes);
    parsed->parameters = parameters;
    parsed->name = (const char *)(parameters + count);
    const char *string = parsed->list = parsed->name + it->name.length + 1;
    for (uint32_t i = 0; i < count; ++i) {
        string += strlen(string) + 1;
        parameters[i].declaration = string;
        parameters[i].name = string + strlen(string) - it->parameter_name[i].length;
    }
    return TENON_OK;
}

tenon_status parameters_parse(scope *in, span name, span list, signature *parsed)
{
    draft it;
    it.name = name;
    it.signature = (signature){0};
    it.align_bytes = 1;
    if (!token_is_name(name))
        return FAIL_KERNEL(&it, "the name must be an identifier of at most %d characters",
                           TOKEN_MAX_NAME_BYTES);
    span rest;
    if (!token_take_list(&list, &rest) || token_peek(list).length > 0)
        return FAIL_KERNEL(&it, "%s", "the parameters must stand in one pair of parentheses");
    span after_void = rest;
    token_accept(&after_void, "void");
    if (token_peek(after_void).length == 0)
        return FAIL_KERNEL(&it, "%s", "it needs at least one parameter");
    for (bool more = true; more; more = token_accept(&rest, ",")) {
        if (it.signature.parameter_count > 0 && token_accept(&rest, GROUP_SIZE_WORD)) {
            TRY(read_group_size(&it, rest));
            break;
        }
        TRY(add_parameter(in, &it, token_take_until(&rest, ',')));
    }
    return finish(&it, parsed);
}
