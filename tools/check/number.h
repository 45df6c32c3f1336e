/* Elements of the numeric types as long double complex numbers, so one case serves all. */
#ifndef CHECK_NUMBER_H
#define CHECK_NUMBER_H

#include "case.h"

#include <complex.h>

typedef long double _Complex number;

/* Keeps infinities and the signs of zeros, which re + im * I does not. */
number number_make(long double re, long double im);

bool number_is_complex(tenon_type type);
bool number_is_single(tenon_type type);

/* `type` is floating or TENON_I64. Storing rounds, and a real type takes the real part. */
number number_load(tenon_type type, const void *array, int64_t index);
void number_store(tenon_type type, void *array, int64_t index, number value);

/* Element `index` of an array of integers of `size` bytes, 4 or 8, without its sign extended. */
uint64_t number_word(const void *array, size_t size, int64_t index);
void number_store_word(void *array, size_t size, int64_t index, uint64_t word);

/* Uniform in (-1, 1). */
long double number_random(check_run *run);

#endif
