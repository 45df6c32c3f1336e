/* Turning a scalar operand into a kernel's arguments. The sparse plugin uses this too. */
#ifndef VEC_SCALAR_ARGS_H
#define VEC_SCALAR_ARGS_H

#include "call.h"

static inline tenon_buffer parts_of(tenon_buffer vector)
{
    vector.count <<= is_complex(vector.type);
    vector.type = part_type(vector.type);
    return vector;
}

/* A scalar on the device as a quotient. A lone buffer is a numerator. */
static inline tenon_vec_quotient quotient_of(const tenon_arg *scalar)
{
    if (scalar->kind == TENON_VEC_ARG_QUOTIENT)
        return *(const tenon_vec_quotient *)scalar->value.bytes;
    return (tenon_vec_quotient){.factor = 1, .numerator = scalar->value.buffer};
}

static inline int count_parts(const tenon_buffer *scalar)
{
    return scalar->allocation ? 1 + is_complex(scalar->type) : 0;
}

static inline tenon_arg convert_number(const tenon_arg *number, tenon_type type)
{
    tenon_arg converted = *number;
    if (is_complex(number->type) && !is_complex(type))
        converted.type = part_type(number->type);
    return converted;
}

/* Writes the four arguments that SCALAR in kernels/scalars.h declares. A launch takes no null
 * buffer, so `placeholder`, which the kernel does not read, stands in for a missing numerator or
 * denominator. */
static inline void expand_scalar(tenon_arg to[4], const tenon_arg *scalar, tenon_type type,
                                 tenon_buffer placeholder)
{
    if (scalar->kind == TENON_ARG_SCALAR) {
        to[0] = convert_number(scalar, type);
        to[1] = TENON_ARG(VEC_FORM(0, 0));
        to[2] = to[3] = TENON_ARG(placeholder);
        return;
    }
    const tenon_vec_quotient quotient = quotient_of(scalar);
    const int above = count_parts(&quotient.numerator);
    const int below = count_parts(&quotient.denominator);
    to[0] = TENON_ARG(quotient.factor);
    to[1] = TENON_ARG(VEC_FORM(above, below));
    to[2] = TENON_ARG(above ? parts_of(quotient.numerator) : placeholder);
    to[3] = TENON_ARG(below ? parts_of(quotient.denominator) : placeholder);
}

#endif
