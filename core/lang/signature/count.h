/* The numbers in a manifest and in requirements. */
#ifndef CORE_LANG_SIGNATURE_COUNT_H
#define CORE_LANG_SIGNATURE_COUNT_H

#include "base/ascii.h"
#include "lang/token/scan.h"

#include <stdint.h>

/* Moves past the next token. 0 unless that is a decimal number from 1 to `most`. */
static inline uint32_t count_read(span *rest, uint32_t most)
{
    const span digits = token_next(rest);
    uint64_t count = 0;
    for (size_t i = 0; i < digits.length; ++i) {
        count = 10 * count + (uint64_t)(digits.start[i] - '0');
        if (!ascii_is_digit(digits.start[i]) || count > most)
            return 0;
    }
    return (uint32_t)count;
}

#endif
