#include "lang/signature/manifest.h"

#include "base/error.h"
#include "lang/signature/parameters.h"
#include "lang/signature/structure.h"

#include <stdlib.h>
#include <string.h>

typedef struct builder {
    scope base;
    const manifest_entry **sorted; /* structs, then kernels, each by name */
    manifest *built;
    const manifest_entry *faulty;
} builder;

static int compare_keys(const manifest_entry *a, const manifest_entry *b)
{
    return a->is_struct != b->is_struct ? b->is_struct - a->is_struct
                                        : span_compare(a->name, b->name);
}

static int compare_entries(const void *left, const void *right)
{
    const manifest_entry *a = *(const manifest_entry *const *)left;
    const manifest_entry *b = *(const manifest_entry *const *)right;
    const int order = compare_keys(a, b);
    return order != 0 ? order : (a > b) - (a < b);
}

static int compare_with_key(const void *key, const void *entry)
{
    return compare_keys(key, *(const manifest_entry *const *)entry);
}

/* The innermost struct that fails is the one at fault. */
static tenon_status blame(builder *it, const manifest_entry *entry, tenon_status status)
{
    if (status != TENON_OK && !it->faulty)
        it->faulty = entry;
    return status;
}

static tenon_status resolve_struct(builder *it, size_t index)
{
    const manifest_entry *entry = it->sorted[index];
    tenon_type *type = &it->built->structs[index];
    return *type ? TENON_OK
                 : blame(it, entry, structure_parse(&it->base, entry->name, entry->list, type));
}

static tenon_status find_struct(scope *in, span name, tenon_type *type)
{
    builder *it = (builder *)in;
    const manifest_entry key = {.is_struct = true, .name = name};
    const manifest_entry **found =
        bsearch(&key, it->sorted, it->built->struct_count, sizeof(void *), compare_with_key);
    *type = 0;
    if (found) {
        TRY(resolve_struct(it, (size_t)(found - it->sorted)));
        *type = it->built->structs[found - it->sorted];
    }
    return TENON_OK;
}

static tenon_status build(builder *it, const manifest_entry *entries, size_t count)
{
    for (size_t i = 0; i < count; ++i)
        it->sorted[i] = &entries[i];
    qsort(it->sorted, count, sizeof(void *), compare_entries);
    for (size_t i = 1; i < count; ++i) {
        const manifest_entry *entry = it->sorted[i];
        if (compare_keys(it->sorted[i - 1], entry) == 0)
            return blame(it, entry,
                         TENON_FAIL(TENON_ERROR_SIGNATURE, "%s \"%s\" is declared twice",
                                    entry->is_struct ? "struct" : "kernel",
                                    span_show(entry->name).string));
    }
    manifest *built = it->built;
    for (size_t i = 0; i < built->struct_count; ++i)
        TRY(resolve_struct(it, i));
    for (size_t i = built->struct_count; i < count; ++i) {
        const manifest_entry *entry = it->sorted[i];
        signature *kernel = &built->kernels[built->kernel_count];
        TRY(blame(it, entry, parameters_parse(&it->base, entry->name, entry->list, kernel)));
        ++built->kernel_count;
    }
    return TENON_OK;
}

static tenon_status refuse_count(void)
{
    return TENON_FAIL(TENON_ERROR_SIGNATURE,
                      "one unit declares more than the limit of %d kernels or %d structs",
                      MANIFEST_MAX_KERNELS, MANIFEST_MAX_STRUCTS);
}

tenon_status manifest_build(const manifest_entry *entries, size_t count, manifest *built,
                            const manifest_entry **faulty)
{
    *built = (manifest){0};
    *faulty = NULL;
    size_t structs = 0;
    for (size_t i = 0; i < count; ++i)
        structs += entries[i].is_struct;
    if (structs > MANIFEST_MAX_STRUCTS || count - structs > MANIFEST_MAX_KERNELS)
        return refuse_count();

    builder it = {{find_struct, 0}, calloc(count + 1, sizeof(void *)), built, NULL};
    built->kernels = calloc(count - structs + 1, sizeof *built->kernels);
    built->structs = calloc(structs + 1, sizeof *built->structs);
    built->struct_count = structs;
    const tenon_status status = it.sorted && built->kernels && built->structs
                                    ? build(&it, entries, count)
                                    : FAIL_NO_MEMORY();
    free(it.sorted);
    if (status != TENON_OK)
        manifest_release(built);
    *faulty = it.faulty;
    return status;
}

bool manifest_read_entry(span *rest, manifest_entry *entry)
{
    entry->is_struct = token_accept(rest, "struct");
    if (!entry->is_struct && !token_accept(rest, "kernel"))
        return false;
    entry->name = token_next(rest);
    const char *start = rest->start;
    span inside;
    const bool closed = token_take_list(rest, &inside);
    entry->list = (span){start, (size_t)(rest->start - start)};
    return closed;
}

/* Appends a manifest_entry for each line that is not blank. */
static tenon_status read_lines(span rest, text *entries)
{
    for (size_t number = 1; rest.length > 0; ++number) {
        const span line = span_take_line(&rest);
        if (token_peek(line).length == 0)
            continue;
        span unread = line;
        manifest_entry entry = {0};
        if (!manifest_read_entry(&unread, &entry) || token_peek(unread).length > 0)
            return TENON_FAIL(TENON_ERROR_SIGNATURE,
                              "line %zu of the manifest, \"%s\", is neither \"kernel NAME (...)\" "
                              "nor \"struct NAME (...)\"",
                              number, span_show(line).string);
        if (entries->length / sizeof entry == MANIFEST_MAX_KERNELS + MANIFEST_MAX_STRUCTS)
            return refuse_count();
        text_append(entries, &entry, sizeof entry);
    }
    return entries->failed ? FAIL_NO_MEMORY() : TENON_OK;
}

tenon_status manifest_parse(const char *lines, size_t size, manifest *parsed)
{
    *parsed = (manifest){0};
    if (size > MANIFEST_MAX_BYTES)
        return TENON_FAIL(TENON_ERROR_SIGNATURE, "a manifest of %zu bytes is past the limit of %d",
                          size, MANIFEST_MAX_BYTES);
    text entries = {0};
    const manifest_entry *faulty = NULL;
    tenon_status status = read_lines((span){lines, size}, &entries);
    if (status == TENON_OK)
        status = manifest_build((const void *)entries.data, entries.length / sizeof *faulty, parsed,
                                &faulty);
    text_release(&entries);
    return status;
}

void manifest_add_lines(text *to, const manifest *from)
{
    for (size_t i = 0; i < from->struct_count; ++i) {
        const type_info *info = type_find(from->structs[i]);
        text_add(to, "struct %s %s\n", info->name, info->members);
    }
    for (size_t i = 0; i < from->kernel_count; ++i) {
        const signature *it = &from->kernels[i];
        text_add(to, "kernel %s %.*s%s", it->name, (int)strlen(it->list) - 1, it->list,
                 it->has_messages ? ", " MESSAGES_PARAMETER : "");
        for (uint32_t array = 0; array < it->shared_count; ++array)
            text_add(to, ", " SHARED_PARAMETER_PREFIX "%u_", array);
        if (it->group_size > 0)
            text_add(to, ", " GROUP_SIZE_WORD " %u", it->group_size);
        text_add(to, ")\n");
    }
}

static int compare_with_name(const void *name, const void *kernel)
{
    return strcmp(name, ((const signature *)kernel)->name);
}

const signature *manifest_find(const manifest *in, const char *name)
{
    if (in->kernel_count == 0)
        return NULL;
    return bsearch(name, in->kernels, in->kernel_count, sizeof *in->kernels, compare_with_name);
}

const parameter *signature_find(const signature *in, span name)
{
    for (uint32_t i = 0; i < in->argument_count; ++i) {
        if (span_is(name, in->parameters[i].name))
            return &in->parameters[i];
    }
    return NULL;
}

void manifest_release(manifest *parsed)
{
    for (size_t i = 0; parsed->kernels && i < parsed->kernel_count; ++i)
        free((void *)parsed->kernels[i].parameters);
    free(parsed->kernels);
    free(parsed->structs);
    *parsed = (manifest){0};
}
