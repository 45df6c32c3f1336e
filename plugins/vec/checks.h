/* The rules that operands must keep. Each refusal names the operand, and its buffer's label. */
#ifndef VEC_CHECKS_H
#define VEC_CHECKS_H

#include "call.h"

/* A buffer under the name that vec.h gives it. */
typedef struct named {
    const char *name;
    const tenon_buffer *buffer;
} named;

/* A live buffer of a floating type. Sets the call's type and count. */
tenon_status check_first_vector(vec_call *call, named first);

tenon_status check_type(named vector, named first);
tenon_status check_count(named vector, named first);
tenon_status check_indices(named indices);

/* check_apart refuses all overlap, and check_same_or_apart all but the very same elements. */
tenon_status check_apart(named a, named b);
tenon_status check_same_or_apart(named a, named b);

/* A scalar for the elements of `output`, which is written while the scalar is read. */
tenon_status check_scalar(const char *name, const tenon_arg *scalar, named output);

/* A place for `count` values of `type`. */
tenon_status check_result(const char *name, const tenon_arg *result, tenon_type type,
                          int64_t count);

#endif
