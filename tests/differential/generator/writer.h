/* The generator's random choices, its strings, and the source that it is writing.
 *
 * C leaves the order of arguments open, so no statement of the generator may hold two unsequenced
 * calls that make choices: a seed would then depend on the compiler. */
#ifndef TESTS_DIFFERENTIAL_GENERATOR_WRITER_H
#define TESTS_DIFFERENTIAL_GENERATOR_WRITER_H

#include "support/support.h"

/* Forgets every string and the source. */
void writer_start(uint64_t seed);

uint64_t random_bits(void);
int below(int limit);
int between(int least, int most);
bool one_in(int count);
#define ONE_OF(array) ((array)[below((int)COUNT_OF(array))])

/* One of the words, which "|" separates. */
const char *one_word_of(const char *words);

const char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Writes a line. It is indented by the braces that end and begin the lines so far. */
void line(const char *format, ...) __attribute__((format(printf, 1, 2)));
int next_line_number(void);
const char *written_source(void);

#endif
