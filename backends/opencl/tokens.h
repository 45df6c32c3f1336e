/* The tokens of an image's text, which has been preprocessed and so has no comments or macros. */
#ifndef OPENCL_TOKENS_H
#define OPENCL_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

/* A piece of the text. Its length is 0 at the end. */
typedef struct token {
    const char *start;
    size_t length;
} token;

/* The first token at or after `text`. Directives, and the line of options, are passed over. */
token token_at(const char *text);

static inline token token_after(token previous)
{
    return token_at(previous.start + previous.length);
}

bool token_is(token it, const char *spelling);

/* Whether it is one of `words`, each of which has a space before and after it. */
bool token_is_among(token it, const char *words);

bool token_is_name(token it);

#endif
