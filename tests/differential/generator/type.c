#include "type.h"

#include "writer.h"

static const struct {
    int value_bits;
    const char *spellings;
} types[TYPE_COUNT] = {
    [BOOL] = {1, "bool|_Bool"},
    [I8] = {7, "char|char|signed char|int8_t|int_least8_t"},
    [U8] = {8, "unsigned char|uint8_t|uint_fast8_t"},
    [I16] = {15, "short|short int|signed short|int16_t"},
    [U16] = {16, "unsigned short|short unsigned int|uint16_t|uint_least16_t"},
    [I32] = {31, "int|int|signed|int32_t|int_least32_t"},
    [U32] = {32, "unsigned|unsigned int|uint32_t"},
    [I64] = {63, "long|long long|long long int|long signed long|int64_t|ptrdiff_t|intmax_t"},
    [U64] = {64,
             "unsigned long|unsigned long long|long long unsigned int|uint64_t|size_t|uintptr_t"},
    [F32] = {0, "float|float|float|float_t"},
    [F64] = {0, "double|double|double|double_t"},
};

static const char *own_spellings[TYPE_COUNT];

bool is_floating(type it)
{
    return it >= F32;
}

bool is_unsigned(type it)
{
    return it == BOOL || it == U8 || it == U16 || it == U32 || it == U64;
}

int value_bits(type it)
{
    return types[it].value_bits;
}

type promoted(type it)
{
    return it < I32 ? I32 : it;
}

type common_type(type a, type b)
{
    return promoted(a > b ? a : b);
}

type random_type(void)
{
    return one_in(3) ? (type)between(F32, F64) : random_integer_type();
}

type random_integer_type(void)
{
    return (type)between(one_in(2) ? BOOL : I32, U64);
}

const char *random_spelling(type it)
{
    return own_spellings[it] && one_in(3) ? own_spellings[it] : one_word_of(types[it].spellings);
}

void add_spelling(type it, const char *spelling)
{
    own_spellings[it] = spelling;
}

void forget_spellings(void)
{
    for (int it = 0; it < TYPE_COUNT; ++it)
        own_spellings[it] = NULL;
}
