/* The type of each expression, and the value of each integer constant one, by C's rules. */
#include "lang/parser/grammar.h"

#include "lang/token/number.h"

#include <string.h>

static const type unknown = {.space = SPACE_UNKNOWN};

void note_conversion(parser *self, node *value, type to, const word *receiver)
{
    if (to.kind != TYPE_POINTER)
        return;
    value->wanted = type_derive(self->space, TYPE_POINTER, to).target;
    value->receiver = receiver;
}

static type value_of(const node *it)
{
    return type_of_value(it->type);
}

static type target_of(const node *pointer)
{
    return value_of(pointer).kind == TYPE_POINTER ? *pointer->type.target : unknown;
}

/* ---- Constants ---- */

static int64_t convert(uint64_t bits, type to)
{
    const unsigned spare = 64 - 8 * type_size(to);
    if (to.kind == TYPE_BOOL)
        return bits != 0;
    return (int64_t)integer_apply(CODE_RIGHT_SHIFT, bits << spare, spare, type_is_unsigned(to));
}

static void set_constant(node *it, uint64_t bits)
{
    it->is_constant = type_is_integer(it->type);
    it->value = it->is_constant ? convert(bits, it->type) : 0;
}

/* ---- Operators ---- */

static void type_unary(parser *self, node *it)
{
    const node *operand = it->left;
    if (it->sign == '*')
        it->type = target_of(operand);
    else if (it->sign == '&')
        it->type =
            type_derive(self->space, TYPE_POINTER, operand->type.kind ? operand->type : unknown);
    else
        it->type = it->sign == '!' ? type_of_kind(TYPE_INT) : type_promote(operand->type);
    const uint64_t bits = (uint64_t)operand->value;
    if (operand->is_constant && it->sign != '&')
        set_constant(it, it->sign == '!'   ? !bits
                         : it->sign == '~' ? ~bits
                         : it->sign == '-' ? -bits
                                           : bits);
}

static void type_binary(node *it)
{
    const type left = value_of(it->left), right = value_of(it->right);
    const type common = code_is_shift(it->sign) ? type_promote(left) : type_common(left, right);
    if (it->sign == ',')
        it->type = right;
    else if (code_gives_truth(it->sign))
        it->type = type_of_kind(TYPE_INT);
    else if (left.kind == TYPE_POINTER && right.kind == TYPE_POINTER)
        it->type = type_of_kind(TYPE_LONG);
    else if (left.kind == TYPE_POINTER && (it->sign == '+' || type_is_integer(right)))
        it->type = left;
    else
        it->type = right.kind == TYPE_POINTER && it->sign == '+' ? right : common;
    if (!it->left->is_constant || !it->right->is_constant || it->sign == ',')
        return;
    const bool is_logical = it->sign == CODE_AND || it->sign == CODE_OR || code_is_shift(it->sign);
    const uint64_t a = (uint64_t)it->left->value, b = (uint64_t)it->right->value;
    set_constant(it, integer_apply(it->sign, is_logical ? a : (uint64_t)convert(a, common),
                                   is_logical ? b : (uint64_t)convert(b, common),
                                   type_is_unsigned(common)));
}

static void type_choice(parser *self, node *it)
{
    const type yes = value_of(it->left), no = value_of(it->right);
    if (type_is_real(yes) && type_is_real(no))
        it->type = type_common(yes, no);
    else if (yes.kind != no.kind)
        it->type = yes.kind == TYPE_POINTER && it->right->is_constant ? yes
                   : no.kind == TYPE_POINTER && it->left->is_constant ? no
                                                                      : unknown;
    else if (yes.kind == TYPE_POINTER &&
             type_element(*yes.target).space != type_element(*no.target).space)
        it->type = type_derive(self->space, TYPE_POINTER,
                               type_qualify(self->space, *yes.target, false, SPACE_UNKNOWN));
    else
        it->type = yes;
    const node *chosen = it->condition->value ? it->left : it->right;
    if (it->condition->is_constant && chosen->is_constant)
        set_constant(it, (uint64_t)chosen->value);
}

/* A cast such as (float *)x that names no memory leaves the pointer in its own. */
static void type_cast(parser *self, node *it)
{
    it->type = type_of_value(it->type);
    if (it->left->is_constant)
        set_constant(it, (uint64_t)it->left->value);
    if (it->type.kind != TYPE_POINTER || type_element(*it->type.target).space)
        return;
    const address_space from = type_element(target_of(it->left)).space;
    it->has_flag = from != SPACE_PRIVATE && from != SPACE_UNKNOWN;
    it->type = type_derive(self->space, TYPE_POINTER,
                           type_qualify(self->space, *it->type.target, false, from));
}

static void type_member(parser *self, node *it)
{
    const type whole = it->sign == '.' ? it->left->type : target_of(it->left);
    it->member = whole.kind == TYPE_RECORD ? record_find(whole.record, it->at->word) : NULL;
    it->type = it->member ? type_qualify(self->space, it->member->type, whole.is_const, whole.space)
                          : unknown;
}

/* ---- Calls ---- */

/* As in <tgmath.h>: float if every argument that chooses is one, and double for any other real. */
static type_kind choose_precision(const parser *self, const node *call)
{
    const char suffix = builtin_suffix(call->at->word);
    const char *letter = call->builtin->detail + 1;
    type_kind chosen = suffix || *letter != 's' ? TYPE_FLOAT : TYPE_DOUBLE;
    for (const node *given = call->list; given; given = given->next, ++letter) {
        if (!*letter || (*letter == 'r' && !suffix && !type_is_real(given->type)))
            return TYPE_UNKNOWN;
        if (*letter == 'r' && !suffix && given->type.kind != TYPE_FLOAT)
            chosen = TYPE_DOUBLE;
        if (*letter == 'R' && type_is_floating(target_of(given)))
            chosen = suffix ? chosen : target_of(given).kind;
    }
    return *letter || suffix == 'l' ? TYPE_UNKNOWN : self->has_fp64 ? chosen : TYPE_FLOAT;
}

static type type_of_generic(const node *call)
{
    type common = type_of_kind(TYPE_INT);
    for (const node *given = call->list; given; given = given->next) {
        if (given->type.kind == TYPE_RECORD && given->type.record->is_complex)
            return call->builtin->kind == BUILTIN_GENERIC ? value_of(given)
                                                          : given->type.record->members->type;
        common = type_common(common, given->type);
    }
    return common;
}

static type type_of_collective(node *call)
{
    const char *letters = call->builtin->detail;
    if (!call->list)
        return unknown;
    if (letters[1] == 'c' && call->list->next)
        call->list->next->is_callee = true;
    call->varies = true;
    const type value = type_of_value(call->list->type);
    return *letters == 't'                                 ? type_of_kind(TYPE_INT)
           : strchr("sr", *letters) && type_is_real(value) ? type_promote(value)
                                                           : value;
}

static type type_of_builtin(parser *self, node *call)
{
    const builtin *it = call->builtin;
    switch (it->kind) {
    case BUILTIN_MATHS:
        call->operand_kind = (uint8_t)choose_precision(self, call);
        return type_of_kind(*it->detail == 'r'                ? call->operand_kind
                            : *it->detail == 'i'              ? TYPE_INT
                            : strncmp(it->name, "ll", 2) == 0 ? TYPE_LONG_LONG
                                                              : TYPE_LONG);
    case BUILTIN_ABS:
        return call->list ? type_promote(call->list->type) : unknown;
    case BUILTIN_LONG_ABS:
        return type_of_kind(strcmp(it->name, "llabs") == 0 ? TYPE_LONG_LONG : TYPE_LONG);
    case BUILTIN_GENERIC:
    case BUILTIN_REAL_PART:
        return it->detail ? type_named(self, it->detail) : type_of_generic(call);
    case BUILTIN_FIXED:
        return type_named(self, it->detail);
    case BUILTIN_COLLECTIVE:
        return type_of_collective(call);
    case BUILTIN_SINCOS:
    case BUILTIN_WIDE_LOAD:
    case BUILTIN_WIDE_STORE:
        return type_of_kind(TYPE_VOID);
    case BUILTIN_ATOMIC:
        return call->list ? type_of_value(target_of(call->list)) : unknown;
    default:
        return unknown;
    }
}

static void type_call(parser *self, node *call)
{
    const node *callee = call->left;
    call->type = callee->type.kind == TYPE_FUNCTION ? *callee->type.target : unknown;
    if (callee->kind != NODE_NAME)
        return;
    if (callee->builtin && callee->builtin->kind >= BUILTIN_MATHS) {
        call->builtin = callee->builtin;
        call->type = type_of_builtin(self, call);
    } else if (callee->symbol && callee->symbol->is_vendors) {
        call->type = unknown;
    } else if (callee->symbol && callee->symbol->kind == SYMBOL_FUNCTION) {
        const symbol *function = call->symbol = callee->symbol;
        node *given = call->list;
        for (size_t i = 0; given && i < function->parameter_count; ++i, given = given->next)
            note_conversion(self, given, function->parameters[i]->type,
                            function->parameters[i]->name);
        call->varies = true;
    }
}

node *expression_end(parser *self, node *it)
{
    switch (it->kind) {
    case NODE_CALL:
        type_call(self, it);
        break;
    case NODE_INDEX:
        it->type = target_of(value_of(it->right).kind == TYPE_POINTER ? it->right : it->left);
        break;
    case NODE_MEMBER:
        type_member(self, it);
        break;
    case NODE_UNARY:
        type_unary(self, it);
        break;
    case NODE_BINARY:
        type_binary(it);
        break;
    case NODE_CHOICE:
        type_choice(self, it);
        break;
    case NODE_CAST:
        type_cast(self, it);
        break;
    default:
        it->type = value_of(it->left);
        if (!it->sign)
            note_conversion(self, it->right, it->type,
                            it->left->at->code == CODE_NAME ? it->left->at->word : NULL);
    }
    return node_end(self, it);
}
