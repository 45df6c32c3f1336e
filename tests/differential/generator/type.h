/* C's arithmetic types, by what they hold. Each has many spellings. */
#ifndef TESTS_DIFFERENTIAL_GENERATOR_TYPE_H
#define TESTS_DIFFERENTIAL_GENERATOR_TYPE_H

#include <stdbool.h>

/* In this order, the usual arithmetic conversions give the later of two promoted types. */
typedef enum type {
    BOOL,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    TYPE_COUNT
} type;

bool is_floating(type it);
bool is_unsigned(type it);

/* The bits of an integer type, less its sign. */
int value_bits(type it);

type promoted(type it);
type common_type(type a, type b);

type random_type(void);
type random_integer_type(void);

const char *random_spelling(type it);

/* The program's own typedefs and enums. */
void add_spelling(type it, const char *spelling);
void forget_spellings(void);

#endif
