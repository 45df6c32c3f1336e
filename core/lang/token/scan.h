/* The tokenizer: where one token of C ends and the next begins. It works on text without comments.
 * Short texts such as signatures are read with it directly, and sources through token.h. */
#ifndef CORE_LANG_TOKEN_SCAN_H
#define CORE_LANG_TOKEN_SCAN_H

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

typedef enum token_kind {
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_PUNCTUATOR /* also any byte that begins no token, such as a quote that is not closed */
} token_kind;

/* The length of the token at the very start of `text`, which is not empty. */
size_t token_measure(span text, token_kind *kind);

/* The first token after any blanks, which is empty at the end. token_next also moves `rest` past
 * it. */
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
