#include "loader/plugin/spelling.h"

#include "base/ascii.h"
#include "base/error.h"

#include <string.h>

#define SEPARATORS ",; \t\r\n"

typedef struct tag_list {
    char tag[SET_MAX_TAGS][TAG_MAX_BYTES + 1];
    size_t count;
} tag_list;

static bool is_lower_or_digit(char c)
{
    return ascii_is_lower(c) || ascii_is_digit(c);
}

/* Fails with a message that quotes at most 80 bytes of the input. */
static tenon_status refuse(const char *what, const char *typed, size_t length, const char *cause)
{
    char start[81] = {0};
    memcpy(start, typed, length < sizeof start ? length : sizeof start - 1);
    text shown = {0};
    text_add_printable(&shown, start);
    tenon_error_set("the %s \"%s%s\" %s", what, text_string(&shown),
                    length < sizeof start ? "" : "...", cause);
    text_release(&shown);
    return TENON_ERROR_INVALID_ARGUMENT;
}

tenon_status spelling_check_name(const char *name)
{
    const size_t length = strnlen(name, 1024);
    if (length == 0)
        return REFUSE("the plugin name is empty");
    if (length > NAME_MAX_BYTES)
        return refuse("plugin name", name, length, "is longer than the limit of 63 characters");
    for (size_t i = 0; i < length; ++i) {
        if (!ascii_is_word(name[i]) && (name[i] != '-' || i == 0))
            return refuse("plugin name", name, length,
                          "may hold only letters, digits, \"_\" and, after the first, \"-\"");
    }
    return TENON_OK;
}

tenon_status spelling_check_backend(const char *backend)
{
    const size_t length = strnlen(backend, 1024);
    if (length == 0)
        return REFUSE("the backend name is empty");
    if (length > BACKEND_NAME_MAX_BYTES)
        return refuse("backend name", backend, length, "is longer than the limit of 31 characters");
    for (size_t i = 0; i < length; ++i) {
        const char c = backend[i];
        if (!ascii_is_lower(c) && (i == 0 || !(ascii_is_digit(c) || c == '_')))
            return refuse("backend name", backend, length,
                          "must be a lower-case letter, then lower-case letters, digits or \"_\"");
    }
    if (strcmp(backend, "auto") == 0 || strcmp(backend, "gpu") == 0)
        return refuse("backend name", backend, length, "is a word of the selector");
    return TENON_OK;
}

static tenon_status read_tag(const char *typed, size_t length, char tag[TAG_MAX_BYTES + 1])
{
    if (length > TAG_MAX_BYTES)
        return refuse("tag", typed, length, "is longer than the limit of 63 characters");
    if (memchr(typed, '$', length))
        return refuse("tag", typed, length, "is a variable that was not expanded");
    for (size_t i = 0; i < length; ++i) {
        tag[i] = ascii_lower(typed[i]);
        if (!is_lower_or_digit(tag[i]) && !strchr("_-:+.", tag[i]))
            return refuse("tag", typed, length, "may hold only letters, digits and _ - : + .");
    }
    tag[length] = '\0';
    return TENON_OK;
}

static tenon_status insert_tag(tag_list *list, const char tag[TAG_MAX_BYTES + 1])
{
    size_t place = 0;
    while (place < list->count && strcmp(list->tag[place], tag) < 0)
        ++place;
    if (place < list->count && strcmp(list->tag[place], tag) == 0)
        return TENON_OK;
    if (list->count == SET_MAX_TAGS)
        return REFUSE("the architecture set has more than the limit of %d tags", SET_MAX_TAGS);
    memmove(list->tag + place + 1, list->tag + place, (list->count - place) * sizeof *list->tag);
    memcpy(list->tag[place], tag, strlen(tag) + 1);
    ++list->count;
    return TENON_OK;
}

tenon_status spelling_add_set(text *to, const char *typed)
{
    if (strnlen(typed, SET_MAX_TYPED_BYTES + 1) > SET_MAX_TYPED_BYTES)
        return REFUSE("the architecture set is longer than the limit of %d characters",
                      SET_MAX_TYPED_BYTES);
    tag_list list;
    list.count = 0;
    for (typed += strspn(typed, SEPARATORS); *typed; typed += strspn(typed, SEPARATORS)) {
        const size_t length = strcspn(typed, SEPARATORS);
        char tag[TAG_MAX_BYTES + 1];
        TRY(read_tag(typed, length, tag));
        TRY(insert_tag(&list, tag));
        typed += length;
    }
    if (list.count == 0)
        return REFUSE("the architecture set is empty");
    for (size_t i = 0; i < list.count; ++i) {
        text_append(to, ",", i > 0);
        text_append(to, list.tag[i], strlen(list.tag[i]));
    }
    return to->failed ? FAIL_NO_MEMORY() : TENON_OK;
}

bool spelling_next_tag(const char **set, char tag[TAG_MAX_BYTES + 1])
{
    const size_t length = strcspn(*set, ",");
    if (length == 0 || length > TAG_MAX_BYTES)
        return false;
    memcpy(tag, *set, length);
    tag[length] = '\0';
    *set += length + ((*set)[length] == ',');
    return true;
}

/* Appends comma-separated fields to a symbol, each after "__", with punctuation escaped. Within a
 * field a letter or digit always follows "_", so "__" is unambiguous as the separator. */
static void add_symbol_fields(text *to, const char *fields)
{
    static const char plain[] = ",-:+._";
    static const char *const escaped[] = {"__", "_M", "_C", "_P", "_D", "_U"};
    text_append(to, "__", 2);
    for (const char *c = fields; *c; ++c) {
        const char *special = strchr(plain, *c);
        if (special && !(*c == '_' && is_lower_or_digit(c[1])))
            text_append(to, escaped[special - plain], 2);
        else
            text_append(to, c, 1);
    }
}

void spelling_add_symbol(text *to, uint32_t abi_major, const char *name, const char *backend,
                         const char *set)
{
    text_add(to, SYMBOL_PREFIX "%u", abi_major);
    add_symbol_fields(to, name);
    add_symbol_fields(to, backend);
    add_symbol_fields(to, set);
}
