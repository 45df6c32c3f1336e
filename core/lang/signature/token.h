/* The tokens of a declaration: a run of letters, digits and underscores, or any one other byte. */
#ifndef CORE_LANG_SIGNATURE_TOKEN_H
#define CORE_LANG_SIGNATURE_TOKEN_H

#include <stdbool.h>
#include <stddef.h>

enum {
    TOKEN_MAX_NAME_BYTES = 255,
    TOKEN_SHOWN_BYTES = 100
};

/* Borrowed bytes, with no zero byte at their end. */
typedef struct span {
    const char *start;
    size_t length;
} span;

/* The arguments of "%.*s". */
#define SPAN_ARGS(it) (int)(it).length, (it).start

span span_of(const char *string);
bool span_is(span it, const char *string);

/* Orders as strcmp does. */
int span_compare(span a, span b);

/* The first line with its newline, if it has one. `rest` moves past it. */
span span_take_line(span *rest);

/* A span made fit for a message: trimmed, cut short, and with "?" for each unprintable byte. */
typedef struct span_shown {
    char string[TOKEN_SHOWN_BYTES + sizeof "..."];
} span_shown;

span_shown span_show(span it);

/* The first token, which is empty at the end. token_next also moves `rest` past it. */
span token_peek(span rest);
span token_next(span *rest);

/* Moves past the first token if it is `expected`. */
bool token_accept(span *rest, const char *expected);

/* The bytes before the first `delimiter` outside brackets, or all. `rest` then starts there. */
span token_take_until(span *rest, char delimiter);

/* Reads "(...)" and gives what is between the parentheses. */
bool token_take_list(span *rest, span *inside);

/* Whether it is an identifier within the limit, and no keyword that a type could hold. */
bool token_is_name(span token);

#endif
