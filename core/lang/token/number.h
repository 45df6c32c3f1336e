/* Integer constants and their arithmetic, which #if and the parser's constants share. */
#ifndef CORE_LANG_TOKEN_NUMBER_H
#define CORE_LANG_TOKEN_NUMBER_H

#include "lang/token/word.h"

typedef struct integer {
    uint64_t bits;
    bool is_unsigned, is_decimal;
    uint8_t longs; /* how many L the suffix has */
} integer;

/* False unless the word is an integer constant of at most 64 bits, or one plain character. */
bool integer_read(const word *spelling, integer *read);

/* Applies a binary operator. Overflow wraps, and a division by zero gives 0. */
uint64_t integer_apply(unsigned sign, uint64_t a, uint64_t b, bool is_unsigned);

#endif
