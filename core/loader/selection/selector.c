#include "loader/selection/selector.h"

#include "base/ascii.h"
#include "base/error.h"

#include <string.h>

#define SPACES " \t\r\n"
#define SEPARATORS ",;" SPACES

/* Moves past `mark` and any spaces before it, if it comes next. */
static bool take(const char **at, char mark)
{
    const char *next = *at + strspn(*at, SPACES);
    if (*next == mark)
        *at = next + 1;
    return *next == mark;
}

static tenon_status read_name(const char **at, choice *it)
{
    const size_t length = strcspn(*at, SEPARATORS ":?");
    if (length == 0)
        return REFUSE("a backend's name must stand before \"%c\"", **at);
    if (length > BACKEND_NAME_MAX_BYTES)
        return REFUSE("a backend's name is longer than the limit of %d characters",
                      BACKEND_NAME_MAX_BYTES);
    if (memchr(*at, '$', length))
        return REFUSE("it holds a variable that was not expanded");
    for (size_t i = 0; i < length; ++i)
        it->name[i] = ascii_lower((*at)[i]);
    *at += length;
    it->kind = strcmp(it->name, "auto") == 0  ? CHOICE_AUTO
               : strcmp(it->name, "gpu") == 0 ? CHOICE_GPU
                                              : CHOICE_BACKEND;
    return it->kind == CHOICE_BACKEND ? spelling_check_backend(it->name) : TENON_OK;
}

static tenon_status read_index(const char **at, choice *it)
{
    if (it->kind != CHOICE_BACKEND)
        return REFUSE("\"%s\" takes no index; name the backend, as \"tenon info\" does", it->name);
    *at += strspn(*at, SPACES);
    if (!ascii_is_digit(**at))
        return REFUSE("a device's index, from 0, must follow \"%s:\"", it->name);
    for (it->has_index = true; ascii_is_digit(**at); ++*at) {
        it->index = 10 * it->index + (uint32_t)(**at - '0');
        if (it->index > SELECTOR_MAX_INDEX)
            return REFUSE("the index after \"%s:\" is above the limit of %d", it->name,
                          SELECTOR_MAX_INDEX);
    }
    return TENON_OK;
}

static tenon_status read_choice(const char **at, choice *it)
{
    *it = (choice){0};
    TRY(read_name(at, it));
    it->is_optional = take(at, '?');
    if (take(at, ':'))
        TRY(read_index(at, it));
    if (!it->is_optional)
        it->is_optional = take(at, '?');
    if (**at && !strchr(SEPARATORS, **at))
        return REFUSE("the choice of \"%s\" goes on past its end; write %s, %s:0 or %s?", it->name,
                      it->name, it->name, it->name);
    return TENON_OK;
}

tenon_status selector_parse(const char *typed, choice_list *parsed)
{
    parsed->count = 0;
    if (strnlen(typed, SELECTOR_MAX_BYTES + 1) > SELECTOR_MAX_BYTES)
        return REFUSE("it is longer than the limit of %d characters", SELECTOR_MAX_BYTES);
    for (typed += strspn(typed, SEPARATORS); *typed; typed += strspn(typed, SEPARATORS)) {
        if (parsed->count == SELECTOR_MAX_CHOICES)
            return REFUSE("it has more than the limit of %d choices", SELECTOR_MAX_CHOICES);
        TRY(read_choice(&typed, &parsed->choices[parsed->count++]));
    }
    return TENON_OK;
}
