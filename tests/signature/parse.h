/* Parsing from an exact allocation, so that a read past the text's end is caught. */
#ifndef TESTS_SIGNATURE_PARSE_H
#define TESTS_SIGNATURE_PARSE_H

#include "lang/signature/manifest.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

typedef struct refusal {
    const char *lines, *culprit, *cause;
} refusal;

static inline tenon_status parse_start(const char *lines, size_t size, manifest *parsed)
{
    char *exact = malloc(size > 0 ? size : 1);
    assert_non_null(exact);
    for (size_t i = 0; i < size; ++i)
        exact[i] = lines[i];
    const tenon_status status = manifest_parse(exact, size, parsed);
    free(exact);
    return status;
}

static inline tenon_status parse(const char *lines, manifest *parsed)
{
    return parse_start(lines, strlen(lines), parsed);
}

static inline void assert_refusals(const refusal *cases, size_t count)
{
    for (const refusal *one = cases; one < cases + count; ++one) {
        manifest parsed;
        assert_fails(parse(one->lines, &parsed), TENON_ERROR_SIGNATURE, one->culprit, one->cause);
        assert_null(parsed.kernels);
    }
}

/* Parses `head`, then `count` of `item` with its "#" as a running number, then `tail`. */
static inline tenon_status parse_repeated(const char *head, const char *item, int count,
                                          const char *tail)
{
    text lines = {0};
    text_add(&lines, "%s", head);
    const int before = (int)strcspn(item, "#");
    for (int i = 0; i < count; ++i)
        text_add(&lines, "%.*s%d%s", before, item, i, item + before + 1);
    text_add(&lines, "%s", tail);
    manifest parsed;
    const tenon_status status = parse(text_string(&lines), &parsed);
    manifest_release(&parsed);
    text_release(&lines);
    return status;
}

#endif
