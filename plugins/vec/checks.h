/* The rules that operands must keep. Each refusal names the operand, and its buffer's label. The
 * sparse plugin is built with these checks too. */
#ifndef VEC_CHECKS_H
#define VEC_CHECKS_H

#include "call.h"

/* A buffer under the name that vec.h gives it. */
typedef struct named_buffer {
    const char *name;
    const tenon_buffer *buffer;
} named_buffer;

tenon_status check_live(named_buffer operand);

/* Requires a live buffer of a floating type, and sets the call's type and count from it. */
tenon_status check_first_vector(vec_call *call, named_buffer first);

tenon_status check_type(named_buffer vector, named_buffer first);
tenon_status check_count(named_buffer vector, named_buffer first);
tenon_status check_indices(named_buffer indices);

/* check_apart refuses all overlap, and check_same_or_apart all but the very same elements. */
tenon_status check_apart(named_buffer a, named_buffer b);
tenon_status check_same_or_apart(named_buffer a, named_buffer b);

/* Requires a scalar that suits the type of `output`, and does not lie in it, since the kernel
 * writes `output` while other threads still read the scalar. */
tenon_status check_scalar(const char *name, const tenon_arg *scalar, named_buffer output);

/* Requires a host pointer or a buffer that takes `count` values of `type`. */
tenon_status check_result(const char *name, const tenon_arg *result, tenon_type type,
                          int64_t count);

#endif
