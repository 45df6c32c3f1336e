#include "operation.h"

#include "checks.h"
#include "maps.h"
#include "reductions.h"

enum {
    READS = false,
    WRITES = true
};

static const vec_operation operations[] = {
    [TENON_VEC_SET] = {"set", {X, ALPHA}, map_shift, false, WRITES},
    [TENON_VEC_COPY] = {"copy", {Y, X}, map_copy, 0, WRITES},
    [TENON_VEC_SWAP] = {"swap", {X, Y}, map_swap, 0, WRITES},
    [TENON_VEC_SCALE] = {"scale", {X, ALPHA}, map_scale, 0, WRITES},
    [TENON_VEC_SHIFT] = {"shift", {X, ALPHA}, map_shift, true, WRITES},
    [TENON_VEC_AXPY] = {"axpy", {Y, ALPHA, X}, map_waxpy, Y, WRITES},
    [TENON_VEC_AYPX] = {"aypx", {Y, ALPHA, X}, map_aypx, 0, WRITES},
    [TENON_VEC_AXPBY] = {"axpby", {Y, ALPHA, X, BETA}, map_axpbypcz, Y, WRITES},
    [TENON_VEC_WAXPY] = {"waxpy", {W, ALPHA, X, Y}, map_waxpy, W, WRITES},
    [TENON_VEC_AXPBYPCZ] = {"axpbypcz", {Z, ALPHA, X, BETA, Y, GAMMA}, map_axpbypcz, Z, WRITES},
    [TENON_VEC_MULTIPLY] = {"multiply", {W, X, Y}, map_multiply, 0, WRITES},
    [TENON_VEC_DIVIDE] = {"divide", {W, X, Y}, map_function, VEC_DIVIDE, WRITES},
    [TENON_VEC_CONJUGATE] = {"conjugate", {Y, X}, map_function, VEC_CONJUGATE, WRITES},
    [TENON_VEC_ABS] = {"abs", {Y, X}, map_function, VEC_ABS, WRITES},
    [TENON_VEC_RECIPROCAL] = {"reciprocal", {Y, X}, map_function, VEC_RECIPROCAL, WRITES},
    [TENON_VEC_SQRT] = {"sqrt", {Y, X}, map_function, VEC_SQRT, WRITES},
    [TENON_VEC_EXP] = {"exp", {Y, X}, map_function, VEC_EXP, WRITES},
    [TENON_VEC_LOG] = {"log", {Y, X}, map_function, VEC_LOG, WRITES},
    [TENON_VEC_POW] = {"pow", {Y, X, ALPHA}, map_function, VEC_POW, WRITES},
    [TENON_VEC_GATHER] = {"gather", {Y, X, INDICES}, map_move, VEC_GATHER, WRITES},
    [TENON_VEC_SCATTER] = {"scatter", {Y, INDICES, X}, map_move, VEC_SCATTER, WRITES},
    [TENON_VEC_SCATTER_ADD] = {"scatter_add", {Y, INDICES, X}, map_move, VEC_SCATTER_ADD, WRITES},
    [TENON_VEC_SUM] = {"sum", {X, RESULT}, reduce_terms, VEC_ELEMENTS, READS},
    [TENON_VEC_DOT] = {"dot", {X, Y, RESULT}, reduce_terms, VEC_CONJUGATED, READS},
    [TENON_VEC_DOTU] = {"dotu", {X, Y, RESULT}, reduce_terms, VEC_PRODUCTS, READS},
    [TENON_VEC_NORM] = {"norm", {X, KIND, REAL_RESULT}, reduce_norm, 0, READS},
    [TENON_VEC_MIN] = {"min", {X, REAL_RESULT, INDEX}, reduce_extreme, -1, READS},
    [TENON_VEC_MAX] = {"max", {X, REAL_RESULT, INDEX}, reduce_extreme, 1, READS},
    [TENON_VEC_AXPY_DOT] = {"axpy_dot", {Y, ALPHA, X, Z, RESULT}, reduce_axpy_dot, 0, WRITES},
    [TENON_VEC_AXPY_NORM] = {"axpy_norm", {Y, ALPHA, X, REAL_RESULT}, reduce_axpy_norm, 0, WRITES},
    [TENON_VEC_ACCUMULATE_SUM] = {"accumulate_sum", {X, INTO}, reduce_into, VEC_ELEMENTS, READS},
    [TENON_VEC_ACCUMULATE_DOT] =
        {"accumulate_dot", {X, Y, INTO}, reduce_into, VEC_CONJUGATED, READS},
    [TENON_VEC_ACCUMULATE_DOTU] =
        {"accumulate_dotu", {X, Y, INTO}, reduce_into, VEC_PRODUCTS, READS},
    [TENON_VEC_ACCUMULATE_NORM] = {"accumulate_norm", {X, INTO}, reduce_into, VEC_SQUARES, READS},
    [TENON_VEC_MINIMUM] = {"minimum", {W, X, Y}, map_function, VEC_MINIMUM, WRITES},
    [TENON_VEC_MAXIMUM] = {"maximum", {W, X, Y}, map_function, VEC_MAXIMUM, WRITES},
};

static const char *const slot_names[SLOT_COUNT] = {
    [W] = "w",           [X] = "x",         [Y] = "y",
    [Z] = "z",           [ALPHA] = "alpha", [BETA] = "beta",
    [GAMMA] = "gamma",   [KIND] = "kind",   [INDICES] = "indices",
    [RESULT] = "result", [INDEX] = "index", [REAL_RESULT] = "result",
    [INTO] = "into"};

const vec_operation *operation_find(uint32_t number)
{
    return number < COUNT_OF(operations) ? &operations[number] : NULL;
}

static named_buffer buffer_in(const tenon_arg *operand, vec_slot slot)
{
    return (named_buffer){slot_names[slot], &operand[slot].value.buffer};
}

/* Checks a gather or scatter. There is one index for each element of the vector that is visited in
 * order. The vector that the indices point into may have any length. */
static tenon_status check_move(const tenon_arg *operand, int movement)
{
    const named_buffer x = buffer_in(operand, X);
    const named_buffer y = buffer_in(operand, Y);
    const named_buffer indices = buffer_in(operand, INDICES);
    TRY(check_type(x, y));
    TRY(check_indices(indices));
    TRY(check_count(indices, movement == VEC_GATHER ? y : x));
    TRY(check_apart(x, y));
    return check_apart(indices, y);
}

static tenon_status check_result_slot(const vec_operation *operation, const tenon_arg *operand,
                                      vec_slot slot, tenon_type type)
{
    TRY(check_result(slot_names[slot], &operand[slot], type, 1));
    if (operand[slot].kind != TENON_ARG_BUFFER)
        return TENON_OK;
    for (const vec_slot *other = operation->slots; *other != slot; ++other) {
        if (*other <= Z || (*other == REAL_RESULT && operand[*other].kind == TENON_ARG_BUFFER))
            TRY(check_apart(buffer_in(operand, slot), buffer_in(operand, *other)));
    }
    return TENON_OK;
}

static tenon_status check_operand(const vec_call *call, const vec_operation *operation,
                                  const tenon_arg *operand, vec_slot slot)
{
    const named_buffer first = buffer_in(operand, operation->slots[0]);
    const named_buffer vector = buffer_in(operand, slot);
    switch (slot) {
    case ALPHA:
    case BETA:
    case GAMMA:
        return check_scalar(slot_names[slot], &operand[slot], first);
    case RESULT:
        return check_result_slot(operation, operand, slot, call->type);
    case REAL_RESULT:
        return check_result_slot(operation, operand, slot, part_type(call->type));
    case INDEX:
        return check_result_slot(operation, operand, slot, TENON_I64);
    case INTO:
        return operand[slot].kind == TENON_ARG_RESULT && operand[slot].value.result
                   ? TENON_OK
                   : REFUSE("operand into is a null pointer");
    case KIND:
        return TENON_OK;
    default:
        TRY(check_type(vector, first));
        TRY(check_count(vector, first));
        return operation->writes_first ? check_same_or_apart(vector, first) : TENON_OK;
    }
}

tenon_status operation_run(vec_call *call, const vec_operation *operation,
                           const tenon_arg *operands, size_t count)
{
    const vec_slot *slots = operation->slots;
    tenon_arg operand[SLOT_COUNT];
    size_t wanted = 0;
    while (wanted < COUNT_OF(operation->slots) && slots[wanted])
        ++wanted;
    if (count != wanted || !operands)
        return REFUSE("it takes %zu operands, and was given %zu", wanted, operands ? count : 0);
    for (size_t i = 0; i < count; ++i) {
        operand[slots[i]] = operands[i];
        if (slots[i] <= INDICES && operands[i].kind != TENON_ARG_BUFFER)
            return REFUSE("operand %s must be a buffer", slot_names[slots[i]]);
    }

    TRY(check_first_vector(call, buffer_in(operand, slots[0])));
    if (operation->action == map_move)
        TRY(check_move(operand, operation->variant));
    for (size_t i = 1; i < count && operation->action != map_move; ++i)
        TRY(check_operand(call, operation, operand, slots[i]));
    return operation->action(call, operand, operation->variant);
}
