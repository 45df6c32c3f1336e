/* Preprocessed C as lexemes that know their place, and writing them out again in those places. */
#ifndef CORE_LANG_ENTRY_LEXEME_H
#define CORE_LANG_ENTRY_LEXEME_H

#include "base/text.h"
#include "lang/signature/token.h"

#include <tenon/tenon.h>

/* A token, a literal, or a whole directive. The bytes are borrowed. */
typedef struct lexeme {
    span spelling;
    span file; /* with its quotes; empty before the first line marker */
    uint32_t line;
    uint32_t gap;    /* the blanks before it */
    uint32_t depth;  /* the brackets round it; a bracket is outside its own pair */
    uint32_t serial; /* if not 0, it is written as a name of its own with this number in it */
} lexeme;

typedef struct lexemes {
    lexeme *first, *end;
} lexemes;

/* The caller frees `first`. An empty lexeme stands at `end`.
 * Brackets that do not pair are TENON_ERROR_COMPILE. */
tenon_status lexemes_read(span preprocessed, lexemes *read);

/* The first that is spelt so, or null. */
lexeme *lexemes_find(lexemes in, const char *spelling);

/* The first from `at` on that is spelt so and has at most this depth, or the one at the end. */
lexeme *lexeme_seek(lexeme *at, uint32_t depth, const char *spelling);

bool lexeme_is(const lexeme *it, const char *spelling);
bool lexeme_is_one_of(const lexeme *it, const char *characters);
bool lexeme_begins_with(const lexeme *it, const char *prefix);
bool lexeme_is_directive(const lexeme *it);
bool lexeme_is_name(const lexeme *it);

/* Whether it is one of `words`, which blanks separate. */
bool lexeme_is_among(const lexeme *it, span words);

/* Fails with TENON_ERROR_COMPILE, putting the lexeme's place before this thread's message. */
tenon_status lexeme_blame(const lexeme *it);

/* Start with only `to` set. Text without a newline may be added to `to` between lexemes. */
typedef struct lexeme_writer {
    text *to;
    span file;
    uint32_t line; /* 0 if the reader's idea of it is unknown */
    span renamed;  /* words that get a prefix */
} lexeme_writer;

void lexeme_write(lexeme_writer *writer, const lexeme *it);
void lexemes_write(lexeme_writer *writer, lexemes run);

#endif
