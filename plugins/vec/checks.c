#include "checks.h"

#include <inttypes.h>

#define OPERAND "operand %s (\"%s\")"
#define OF(operand) (operand).name, tenon_buffer_label(*(operand).buffer)

tenon_status check_live(named_buffer operand)
{
    tenon_buffer nothing;
    if (!operand.buffer->allocation)
        return REFUSE("operand %s is a null buffer", operand.name);
    const tenon_status status = tenon_buffer_slice(*operand.buffer, 0, 0, &nothing);
    if (status == TENON_OK)
        return TENON_OK;
    const char *cause = strstr(tenon_last_error(), ": ");
    return TENON_FAIL(status, "operand %s: %s", operand.name,
                      cause ? cause + 2 : tenon_last_error());
}

tenon_status check_first_vector(vec_call *call, named_buffer first)
{
    TRY(check_live(first));
    call->type = first.buffer->type;
    call->count = first.buffer->count;
    if (call->type >= TENON_F32 && call->type <= TENON_C128)
        return TENON_OK;
    return REFUSE(OPERAND " holds %s; a vector holds float, double, tn_c64 or tn_c128", OF(first),
                  tenon_type_name(call->type));
}

tenon_status check_type(named_buffer vector, named_buffer first)
{
    TRY(check_live(vector));
    if (vector.buffer->type == first.buffer->type)
        return TENON_OK;
    return REFUSE(OPERAND " holds %s, and " OPERAND " holds %s", OF(vector),
                  tenon_type_name(vector.buffer->type), OF(first),
                  tenon_type_name(first.buffer->type));
}

tenon_status check_count(named_buffer vector, named_buffer first)
{
    if (vector.buffer->count == first.buffer->count)
        return TENON_OK;
    return REFUSE(OPERAND " has %" PRId64 " elements, and " OPERAND " has %" PRId64, OF(vector),
                  vector.buffer->count, OF(first), first.buffer->count);
}

tenon_status check_indices(named_buffer indices)
{
    TRY(check_live(indices));
    if (indices.buffer->type == TENON_I32 || indices.buffer->type == TENON_I64)
        return TENON_OK;
    return REFUSE(OPERAND " holds %s, not int32_t or int64_t", OF(indices),
                  tenon_type_name(indices.buffer->type));
}

static tenon_status refuse_overlap(named_buffer a, named_buffer b, const char *rule)
{
    return REFUSE(OPERAND " overlaps " OPERAND "; they must be %s", OF(a), OF(b), rule);
}

tenon_status check_apart(named_buffer a, named_buffer b)
{
    if (tenon_buffer_overlap(*a.buffer, *b.buffer) == TENON_APART)
        return TENON_OK;
    return refuse_overlap(a, b, "apart");
}

tenon_status check_same_or_apart(named_buffer a, named_buffer b)
{
    if (tenon_buffer_overlap(*a.buffer, *b.buffer) != TENON_PARTLY_SHARED)
        return TENON_OK;
    return refuse_overlap(a, b, "the same elements, or apart");
}

static tenon_status check_device_scalar(named_buffer scalar, named_buffer output)
{
    const tenon_type type = scalar.buffer->type;
    TRY(check_live(scalar));
    if (type != part_type(output.buffer->type))
        TRY(check_type(scalar, output));
    if (scalar.buffer->count != 1)
        return REFUSE(OPERAND " has %" PRId64 " elements; a scalar's buffer has one", OF(scalar),
                      scalar.buffer->count);
    return check_apart(scalar, output);
}

static tenon_status check_quotient(const char *name, const tenon_vec_quotient *quotient,
                                   named_buffer output)
{
    if (!quotient)
        return REFUSE("operand %s is a null pointer to a quotient", name);
    if (quotient->numerator.allocation)
        TRY(check_device_scalar((named_buffer){name, &quotient->numerator}, output));
    if (quotient->denominator.allocation)
        TRY(check_device_scalar((named_buffer){name, &quotient->denominator}, output));
    return TENON_OK;
}

tenon_status check_scalar(const char *name, const tenon_arg *scalar, named_buffer output)
{
    if (scalar->kind == TENON_ARG_BUFFER)
        return check_device_scalar((named_buffer){name, &scalar->value.buffer}, output);
    if (scalar->kind == TENON_VEC_ARG_QUOTIENT)
        return check_quotient(name, scalar->value.bytes, output);
    if (scalar->kind != TENON_ARG_SCALAR)
        return REFUSE("operand %s is no scalar: pass TENON_ARG of a number or of a one-element "
                      "buffer, not of a pointer",
                      name);
    const double *parts = scalar->value.parts;
    if (is_complex(scalar->type) && !is_complex(output.buffer->type) && parts[1] != 0)
        return REFUSE("operand %s is %g%+gi, which has an imaginary part, and " OPERAND " holds %s",
                      name, parts[0], parts[1], OF(output), tenon_type_name(output.buffer->type));
    return TENON_OK;
}

tenon_status check_result(const char *name, const tenon_arg *result, tenon_type type, int64_t count)
{
    const named_buffer place = {name, &result->value.buffer};
    if (result->kind == TENON_ARG_BUFFER) {
        TRY(check_live(place));
        if (place.buffer->type == type && place.buffer->count == count)
            return TENON_OK;
        return REFUSE(OPERAND " holds %" PRId64 " of %s, and must hold %" PRId64 " of %s",
                      OF(place), place.buffer->count, tenon_type_name(place.buffer->type), count,
                      tenon_type_name(type));
    }
    if (result->kind != TENON_ARG_RESULT)
        return REFUSE("operand %s is no place for a result: pass TENON_ARG of a pointer to %s, or "
                      "of a buffer",
                      name, tenon_type_name(type));
    if (result->type != type)
        return REFUSE("operand %s points to %s, and the result is a %s", name,
                      tenon_type_name(result->type), tenon_type_name(type));
    if (!result->value.result && count > 0)
        return REFUSE("operand %s is a null pointer", name);
    return TENON_OK;
}
