#include "lang/entry/records.h"

#include "base/error.h"
#include "lang/token/literal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MARK "tenon-record "

/* Moves `rest` to the next occurrence of `wanted`. */
static bool seek(span *rest, const char *wanted)
{
    const char *found =
        rest->length > 0 ? memmem(rest->start, rest->length, wanted, strlen(wanted)) : NULL;
    if (found)
        *rest = (span){found, rest->length - (size_t)(found - rest->start)};
    return found;
}

/* A preprocessor may put a line marker between the literals of one record. */
static void seek_token(span *rest)
{
    span token = token_peek(*rest);
    while (span_is(token, "#")) {
        token_next(rest);
        if (!seek(rest, "\n"))
            return;
        token = token_peek(*rest);
    }
    *rest = (span){token.start, rest->length - (size_t)(token.start - rest->start)};
}

/* Its place still follows the list's last parenthesis, unless the list is missing. */
static tenon_status refuse_record(span record)
{
    bool is_ascii = true;
    char *file = NULL;
    unsigned long line = 0;
    const char *end = strrchr(record.start, ')');
    for (const char *at = record.start; end && at < end; ++at)
        is_ascii &= (unsigned char)*at < 0x80;
    if (end)
        line = strtoul(end + 1, &file, 10);
    const bool has_place = line > 0 && *file == ' ';
    if (has_place)
        record.length = (size_t)(end + 1 - record.start);
    tenon_error_set(
        "TN_KERNEL and TN_STRUCT take a name and one parenthesised list, but the source "
        "has%s: %s",
        is_ascii ? "" : " a character outside ASCII, such as a no-break space",
        span_show(record).string);
    if (has_place)
        return records_blame((record_place){file + 1, line}, TENON_ERROR_SIGNATURE);
    return TENON_FAIL(TENON_ERROR_SIGNATURE, "error: %s", tenon_last_error());
}

static tenon_status read_record(const char *record, manifest_entry *entry, record_place *place)
{
    span rest = span_of(record + strlen(MARK));
    const span whole = rest;
    char *after_line = NULL;
    if (manifest_read_entry(&rest, entry))
        place->line = strtoul(rest.start, &after_line, 10);
    if (!after_line || after_line == rest.start || *after_line != ' ')
        return refuse_record(whole);
    place->file = after_line + 1;
    return TENON_OK;
}

/* Kernels, then structs, each by name, since a space sorts before all that a name holds. */
static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A manifest leaves TN_GLOBAL out, but a source must have it. */
static tenon_status check_pointers(const records *read)
{
    for (size_t k = 0; k < read->manifest.kernel_count; ++k) {
        const signature *kernel = &read->manifest.kernels[k];
        for (uint32_t i = 0; i < kernel->parameter_count; ++i) {
            const parameter *one = &kernel->parameters[i];
            if (one->layout.kind != TENON_PARAMETER_POINTER || one->is_global)
                continue;
            tenon_error_set(
                "kernel \"%s\": the pointer parameter \"%s\" must be declared TN_GLOBAL",
                kernel->name, one->name);
            return records_blame(records_find_place(read, false, kernel->name),
                                 TENON_ERROR_SIGNATURE);
        }
    }
    return TENON_OK;
}

/* An image may hold a record more than once, as in its debugging information. */
static tenon_status read_sorted(records *read, const char **sorted, size_t count)
{
    const char *string = read->strings.data;
    for (size_t i = 0; i < count; ++i, string += strlen(string) + 1)
        sorted[i] = string;
    qsort(sorted, count, sizeof *sorted, compare_strings);
    for (size_t i = 0; i < count; ++i) {
        if (i > 0 && strcmp(sorted[i - 1], sorted[i]) == 0)
            continue;
        TRY(read_record(sorted[i], &read->entries[read->count], &read->places[read->count]));
        ++read->count;
    }
    const manifest_entry *faulty = NULL;
    const tenon_status status =
        manifest_build(read->entries, read->count, &read->manifest, &faulty);
    if (faulty)
        return records_blame(read->places[faulty - read->entries], status);
    return status == TENON_OK ? check_pointers(read) : status;
}

/* Takes RENAMED_PREFIX out of the records, and lists the names that had it. */
static void restore_names(records *read)
{
    const size_t prefix = strlen(RENAMED_PREFIX);
    span rest = {read->strings.data, read->strings.length};
    char *end = read->strings.data;
    for (span from = rest; from.length > 0; from = rest) {
        const bool is_found = seek(&rest, RENAMED_PREFIX);
        const size_t kept = is_found ? from.length - rest.length : from.length;
        end = (char *)memmove(end, from.start, kept) + kept;
        rest = is_found ? (span){rest.start + prefix, rest.length - prefix} : (span){0};
        if (is_found)
            text_add(&read->renamed, " %.*s ", SPAN_ARGS(token_peek(rest)));
    }
    read->strings.length = (size_t)(end - read->strings.data);
}

static tenon_status read_strings(records *read, size_t count)
{
    restore_names(read);
    const char **sorted = calloc(count + 1, sizeof *sorted);
    read->entries = calloc(count + 1, sizeof *read->entries);
    read->places = calloc(count + 1, sizeof *read->places);
    const tenon_status status =
        sorted && read->entries && read->places && !read->strings.failed && !read->renamed.failed
            ? read_sorted(read, sorted, count)
            : FAIL_NO_MEMORY();
    free(sorted);
    return status;
}

tenon_status records_read_text(span preprocessed, records *read)
{
    *read = (records){0};
    size_t count = 0;
    for (span rest = preprocessed; seek(&rest, "\"" MARK "\""); ++count) {
        while (literal_read(&rest, &read->strings))
            seek_token(&rest);
        text_append(&read->strings, "", 1);
    }
    return read_strings(read, count);
}

tenon_status records_read_binary(span binary, records *read)
{
    *read = (records){0};
    size_t count = 0;
    for (span rest = binary; seek(&rest, MARK); ++count) {
        const size_t length = strnlen(rest.start, rest.length);
        text_append(&read->strings, rest.start, length);
        text_append(&read->strings, "", 1);
        rest = (span){rest.start + length, rest.length - length};
    }
    return read_strings(read, count);
}

static int compare_entries(const void *left, const void *right)
{
    const manifest_entry *a = left, *b = right;
    return a->is_struct != b->is_struct ? a->is_struct - b->is_struct
                                        : span_compare(a->name, b->name);
}

record_place records_find_place(const records *in, bool is_struct, const char *name)
{
    const manifest_entry key = {.is_struct = is_struct, .name = span_of(name)};
    const manifest_entry *found =
        bsearch(&key, in->entries, in->count, sizeof key, compare_entries);
    return found ? in->places[found - in->entries] : (record_place){"an unknown file", 1};
}

const char *records_prefix(const records *in, const char *name)
{
    char listed[TOKEN_MAX_NAME_BYTES + 3];
    snprintf(listed, sizeof listed, " %s ", name);
    return strstr(text_string(&in->renamed), listed) ? RENAMED_PREFIX : "";
}

tenon_status records_blame(record_place place, tenon_status status)
{
    return TENON_FAIL(status, "%s:%lu: error: %s", place.file, place.line, tenon_last_error());
}

void records_release(records *it)
{
    manifest_release(&it->manifest);
    text_release(&it->strings);
    text_release(&it->renamed);
    free(it->entries);
    free(it->places);
    *it = (records){0};
}
