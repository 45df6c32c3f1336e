#include "lang/signature/qualifiers.h"

#include "base/text.h"
#include "lang/signature/scope.h"

#include <string.h>

static const struct {
    const char *expanded;
    unsigned kind;
    const char *written; /* if that differs */
} qualifiers[] = {
    {"const", QUALIFIER_CONST, NULL},
    {"__const", QUALIFIER_CONST, NULL},
    {"__const__", QUALIFIER_CONST, NULL},
    {"restrict", QUALIFIER_RESTRICT, NULL},
    {"__restrict", QUALIFIER_RESTRICT, NULL},
    {"__restrict__", QUALIFIER_RESTRICT, "TN_RESTRICT"},
    {"__global", QUALIFIER_GLOBAL, "TN_GLOBAL"},
    {"__attribute__(())", QUALIFIER_GLOBAL, "TN_GLOBAL"}, /* dialect/nesting.h */
    {"__local", 0, "TN_LOCAL"},
    {"__constant", 0, "TN_CONSTANT"},
};

enum {
    COUNT = sizeof qualifiers / sizeof *qualifiers
};

/* Moves past the tokens of `spelling`, if all are there. */
static bool accept_all(span *rest, const char *spelling)
{
    span after = *rest;
    for (span wanted = span_of(spelling); wanted.length > 0;) {
        if (span_compare(token_next(&wanted), token_next(&after)) != 0)
            return false;
    }
    *rest = after;
    return true;
}

unsigned qualifiers_read(span *rest, unsigned allowed)
{
    unsigned found = 0;
    for (size_t i = 0; i < COUNT;) {
        const bool there =
            (qualifiers[i].kind & allowed) && accept_all(rest, qualifiers[i].expanded);
        found |= there ? qualifiers[i].kind : 0;
        i = there ? 0 : i + 1;
    }
    return found;
}

static void add_as_written(text *to, span *rest)
{
    for (size_t i = 0; i < COUNT; ++i) {
        if (qualifiers[i].written && accept_all(rest, qualifiers[i].expanded)) {
            text_add(to, "%s", qualifiers[i].written);
            return;
        }
    }
    const span word = token_next(rest);
    const size_t prefix = strlen(RESULT_PREFIX);
    if (word.length > prefix && memcmp(word.start, RESULT_PREFIX, prefix) == 0)
        text_add(to, "TN_RESULT(%.*s)", (int)(word.length - prefix), word.start + prefix);
    else
        text_append(to, word.start, word.length);
}

span_shown qualifiers_show(span spelt)
{
    text written = {0};
    while (spelt.length > 0 && written.length <= 2 * TOKEN_SHOWN_BYTES && !written.failed) {
        text_append(&written, spelt.start, (size_t)(token_peek(spelt).start - spelt.start));
        add_as_written(&written, &spelt);
    }
    const span_shown shown = span_show((span){text_string(&written), written.length});
    text_release(&written);
    return shown;
}
