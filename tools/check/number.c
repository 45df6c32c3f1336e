#include "number.h"

number number_make(long double re, long double im)
{
    const union {
        long double parts[2];
        number whole;
    } both = {{re, im}};
    return both.whole;
}

bool number_is_complex(tenon_type type)
{
    return type == TENON_C64 || type == TENON_C128;
}

bool number_is_single(tenon_type type)
{
    return type == TENON_F32 || type == TENON_C64;
}

static long double load_part(tenon_type type, const void *array, int64_t index)
{
    if (type == TENON_I64)
        return (long double)((const int64_t *)array)[index];
    return number_is_single(type) ? ((const float *)array)[index] : ((const double *)array)[index];
}

static void store_part(tenon_type type, void *array, int64_t index, long double value)
{
    if (type == TENON_I64)
        ((int64_t *)array)[index] = (int64_t)value;
    else if (number_is_single(type))
        ((float *)array)[index] = (float)value;
    else
        ((double *)array)[index] = (double)value;
}

number number_load(tenon_type type, const void *array, int64_t index)
{
    if (!number_is_complex(type))
        return number_make(load_part(type, array, index), 0);
    return number_make(load_part(type, array, 2 * index), load_part(type, array, 2 * index + 1));
}

void number_store(tenon_type type, void *array, int64_t index, number value)
{
    const bool is_complex = number_is_complex(type);
    store_part(type, array, is_complex ? 2 * index : index, creall(value));
    if (is_complex)
        store_part(type, array, 2 * index + 1, cimagl(value));
}

long double number_random(check_run *run)
{
    return (long double)(int64_t)(check_random(run) | 1) * 0x1p-63L;
}

uint64_t number_word(const void *array, size_t size, int64_t index)
{
    return size == sizeof(uint32_t) ? ((const uint32_t *)array)[index]
                                    : ((const uint64_t *)array)[index];
}

void number_store_word(void *array, size_t size, int64_t index, uint64_t word)
{
    if (size == sizeof(uint32_t))
        ((uint32_t *)array)[index] = (uint32_t)word;
    else
        ((uint64_t *)array)[index] = word;
}
