/* Conditions that only the vendor's preprocessor can decide, such as `#ifdef __AVX2__`.
 *
 * Some compilers cannot be asked, so the front end guesses, and its output holds an #error for the
 * case that a guess is wrong. If the compiler then fails with that error, the caller corrects the
 * guess and runs the front end again. A right guess, which is the usual one, costs nothing. */
#ifndef CORE_LANG_PREPROCESSOR_GUESSES_H
#define CORE_LANG_PREPROCESSOR_GUESSES_H

#include "base/text.h"

/* All zero at first. */
typedef struct guesses {
    text made;      /* by the latest run, a condition to a line */
    text corrected; /* likewise, once for each time that it was found wrong */
    size_t count, rounds;
} guesses;

/* Forgets the guesses of an earlier run, and keeps the corrections. */
void guesses_begin(guesses *self);

/* Whether the first guess at this condition is known to be wrong. It is one line. */
bool guesses_know_better(const guesses *self, const char *condition);

/* Notes a guess, and appends the #error that reports it as wrong. */
void guesses_add(guesses *self, const char *condition, text *directives);

/* Whether the compiler's message reports a wrong guess, so that another run is worth making. */
bool guesses_correct(guesses *self, const char *message);

void guesses_release(guesses *self);

#endif
