#include "lang/extents/symbolic.h"

#include "lang/extents/control.h"
#include "lang/token/number.h"

#include <inttypes.h>
#include <string.h>

enum {
    FACTOR_MAX_BYTES = 512
};

static const symbolic unknown;

/* ---- Integers ---- */

static symbolic integer_of(polynomial number)
{
    return (symbolic){.kind = SYMBOLIC_INTEGER, .number = number};
}

static symbolic constant_of(int64_t value)
{
    return value == INT64_MIN ? unknown : integer_of(polynomial_of_constant(value));
}

static symbolic factor_of(evaluator *self, const char *spelling)
{
    const size_t length = strlen(spelling);
    self->budget -= (int64_t)length / SYMBOLIC_BYTES_A_NODE;
    if (length > FACTOR_MAX_BYTES)
        return unknown;
    return integer_of(polynomial_of_factor(word_of_string(self->space, spelling)));
}

static const char *operand(const evaluator *self, const symbolic *it)
{
    return polynomial_spell_operand(self->space, &it->number);
}

static bool are_integers(const symbolic *a, const symbolic *b)
{
    return a->kind == SYMBOLIC_INTEGER && b->kind == SYMBOLIC_INTEGER;
}

/* Whether arithmetic in this type is that of whole numbers. Signed overflow is the kernel's fault.
 */
static bool is_exact(const evaluator *self, type it)
{
    return type_is_integer(it) && (self->is_declaring || !type_is_unsigned(it));
}

/* A formula has no value if a uint64_t argument is above INT64_MAX, so that fits an int64_t. */
static bool keeps_value(const symbolic *it, type from, type to)
{
    int64_t value = 0;
    if (!type_is_integer(from) || !type_is_integer(to) || to.kind == TYPE_BOOL)
        return false;
    const unsigned bits = 8 * type_size(to) - !type_is_unsigned(to);
    if (polynomial_is_constant(&it->number, &value) && value >= 0)
        return bits >= 63 || value >> bits == 0;
    if (type_is_unsigned(to) && !type_is_unsigned(from))
        return false;
    return bits >= 63 || bits >= 8 * type_size(from) - !type_is_unsigned(from);
}

/* A declaration keeps the products that its author wrote, so that it reads the same in a message.
 */
static bool simplify(const evaluator *self, unsigned sign, polynomial *a, const polynomial *b)
{
    if (sign == '+' || sign == '-')
        return polynomial_add(a, b, sign == '+' ? 1 : -1);
    if (sign == '*')
        return (!self->is_declaring || (a->count <= 1 && b->count <= 1)) &&
               polynomial_multiply(a, b);
    int64_t left = 0, right = 0;
    if (!polynomial_is_constant(a, &left) || !polynomial_is_constant(b, &right) ||
        code_is_shift(sign) || right == 0)
        return false;
    *a = polynomial_of_constant(
        (int64_t)integer_apply(sign, (uint64_t)left, (uint64_t)right, false));
    return true;
}

static symbolic combine(evaluator *self, const char *spelling, symbolic a, const symbolic *b)
{
    if (!are_integers(&a, b))
        return unknown;
    if (simplify(self, word_of_string(self->space, spelling)->code, &a.number, &b->number))
        return a;
    return factor_of(self, workspace_format(self->space, "(%s %s %s)", operand(self, &a), spelling,
                                            operand(self, b)));
}

/* ---- Pointers and structs ---- */

static symbolic move_pointer(symbolic pointer, const symbolic *step, int sign)
{
    return pointer.kind == SYMBOLIC_POINTER && step->kind == SYMBOLIC_INTEGER &&
                   polynomial_add(&pointer.number, &step->number, sign)
               ? pointer
               : unknown;
}

static symbolic add_to_pointer(const symbolic *a, const symbolic *b)
{
    return b->kind == SYMBOLIC_POINTER ? move_pointer(*b, a, 1) : move_pointer(*a, b, 1);
}

symbolic symbolic_address(evaluator *self, const node *access)
{
    const symbolic left = symbolic_of(self, access->left);
    if (access->kind != NODE_INDEX)
        return left.kind == SYMBOLIC_POINTER ? left : unknown;
    const symbolic right = symbolic_of(self, access->right);
    return add_to_pointer(&left, &right);
}

/* An argument, or a part of one. */
static symbolic argument_of(evaluator *self, const char *spelling, type of)
{
    if (type_is_integer(of))
        return factor_of(self, spelling);
    if (of.kind != TYPE_POINTER && !type_is_aggregate(of))
        return unknown;
    return (symbolic){.kind = of.kind == TYPE_POINTER ? SYMBOLIC_POINTER : SYMBOLIC_PART,
                      .name = word_of_string(self->space, spelling)};
}

static symbolic of_member(evaluator *self, const node *it)
{
    const symbolic whole = symbolic_of(self, it->left);
    if (whole.kind != SYMBOLIC_PART || it->sign != '.' || !it->member)
        return unknown;
    return argument_of(
        self, workspace_format(self->space, "%s.%s", whole.name->text, it->member->name->text),
        it->type);
}

/* A formula indexes only arrays of one dimension. */
static symbolic of_element(evaluator *self, const node *it)
{
    int64_t at = 0;
    if (it->left->type.kind != TYPE_ARRAY || it->type.kind == TYPE_ARRAY)
        return unknown;
    const symbolic array = symbolic_of(self, it->left), index = symbolic_of(self, it->right);
    if (array.kind != SYMBOLIC_PART || index.kind != SYMBOLIC_INTEGER ||
        !polynomial_is_constant(&index.number, &at) || at < 0 || at >= it->left->type.length)
        return unknown;
    return argument_of(self, workspace_format(self->space, "%s[%" PRId64 "]", array.name->text, at),
                       it->type);
}

/* ---- Variables and helpers ---- */

static bool is_argument(const evaluator *self, const symbol *variable)
{
    return variable->is_parameter && variable->function == self->kernel;
}

static symbolic of_name(evaluator *self, const symbol *variable)
{
    if (variable && is_argument(self, variable))
        return self->is_at_top || control_changes(variable) == 0
                   ? argument_of(self, variable->name->text, variable->type)
                   : unknown;
    for (size_t i = self->binding_count; i-- > 0;) {
        if (self->bindings[i].variable == variable)
            return self->bindings[i].value;
    }
    return unknown;
}

void symbolic_bind(evaluator *self, const symbol *variable, const symbolic *value)
{
    if (self->binding_count == SYMBOLIC_MAX_BINDINGS)
        self->budget = -1;
    else
        self->bindings[self->binding_count++] = (binding){variable, *value};
}

void symbolic_declare(evaluator *self, const node *declarator)
{
    const symbol *variable = declarator->symbol;
    if (!declarator->left || control_changes(variable) > 0)
        return;
    const symbolic value = symbolic_converted(self, declarator->left, variable->type);
    if (value.kind != SYMBOLIC_UNKNOWN)
        symbolic_bind(self, variable, &value);
}

bool symbolic_enter(evaluator *self, const node *call)
{
    const symbol *helper = call->symbol;
    if (!helper || control_is_opaque(helper) || helper->is_recursive)
        return false;
    const node *given = call->list;
    for (size_t i = 0; i < helper->parameter_count && given; ++i, given = given->next) {
        const symbol *receiver = helper->parameters[i];
        const symbolic value = control_changes(receiver) == 0
                                   ? symbolic_converted(self, given, receiver->type)
                                   : unknown;
        symbolic_bind(self, receiver, &value);
    }
    return true;
}

/* A helper is followed if it has only declarations before its return. */
static symbolic of_helper(evaluator *self, const node *call)
{
    const size_t outer = self->binding_count;
    const node *it = symbolic_enter(self, call) ? call->symbol->body->list : NULL;
    for (; it && it->kind == NODE_DECLARATION; it = it->next) {
        for (const node *each = it->list; each; each = each->next)
            symbolic_declare(self, each);
    }
    const bool returns =
        it && it->kind == NODE_JUMP && it->left &&
        !(control_exits(call->symbol->body, &self->budget) & ~(unsigned)EXIT_RETURN);
    const symbolic result = returns ? symbolic_converted(self, it->left, call->type) : unknown;
    self->binding_count = outer;
    return result;
}

static symbolic of_call(evaluator *self, const node *call)
{
    if (!call->builtin)
        return of_helper(self, call);
    const node *first = call->list;
    if (!word_is_among(call->at->word, "tn_min tn_max") || !is_exact(self, call->type) || !first ||
        !first->next)
        return unknown;
    const symbolic a = symbolic_of(self, first), b = symbolic_of(self, first->next);
    if (!are_integers(&a, &b))
        return unknown;
    return factor_of(self, workspace_format(self->space, "%s(%s, %s)", call->at->word->text,
                                            polynomial_spell(self->space, &a.number),
                                            polynomial_spell(self->space, &b.number)));
}

/* ---- Operators ---- */

static symbolic of_unary(evaluator *self, const node *it)
{
    if (it->sign == '&' &&
        (it->left->kind == NODE_INDEX || (it->left->kind == NODE_UNARY && it->left->sign == '*')))
        return symbolic_address(self, it->left);
    if (!strchr("+-!", it->sign) || !is_exact(self, it->type))
        return unknown;
    const symbolic value = symbolic_of(self, it->left), zero = constant_of(0);
    return it->sign == '!' ? combine(self, "==", value, &zero)
                           : combine(self, it->at->word->text, zero, &value);
}

static symbolic of_binary(evaluator *self, const node *it)
{
    const symbolic a = symbolic_of(self, it->left), b = symbolic_of(self, it->right);
    if (it->type.kind == TYPE_POINTER && (it->sign == '+' || it->sign == '-'))
        return it->sign == '+' ? add_to_pointer(&a, &b) : move_pointer(a, &b, -1);
    /* The vendors' languages define a shift into the sign bit, each in its own way. */
    if (!is_exact(self, type_common(it->left->type, it->right->type)) ||
        !is_exact(self, it->type) || strchr(",&|^", it->sign) ||
        (it->sign == CODE_LEFT_SHIFT && !self->is_declaring))
        return unknown;
    return combine(self, it->at->word->text, a, &b);
}

static symbolic of_choice(evaluator *self, const node *it)
{
    const symbolic condition = symbolic_of(self, it->condition);
    const symbolic yes = symbolic_of(self, it->left), no = symbolic_of(self, it->right);
    if (!is_exact(self, it->type) || condition.kind != SYMBOLIC_INTEGER || !are_integers(&yes, &no))
        return unknown;
    return factor_of(self,
                     workspace_format(self->space, "(%s ? %s : %s)", operand(self, &condition),
                                      operand(self, &yes), operand(self, &no)));
}

static symbolic evaluate(evaluator *self, const node *it)
{
    if (it->is_constant)
        return it->value < 0 && type_is_unsigned(it->type) ? unknown : constant_of(it->value);
    switch (it->kind) {
    case NODE_NAME:
        return of_name(self, it->symbol);
    case NODE_MEMBER:
        return of_member(self, it);
    case NODE_INDEX:
        return of_element(self, it);
    case NODE_CALL:
        return of_call(self, it);
    case NODE_UNARY:
        return of_unary(self, it);
    case NODE_BINARY:
        return of_binary(self, it);
    case NODE_CHOICE:
        return of_choice(self, it);
    case NODE_CAST:
        return symbolic_converted(self, it->left, it->type);
    default:
        return unknown;
    }
}

symbolic symbolic_of(evaluator *self, const node *expression)
{
    ++self->depth;
    const symbolic value = --self->budget < 0 || self->depth > SYMBOLIC_MAX_DEPTH
                               ? unknown
                               : evaluate(self, expression);
    --self->depth;
    if (value.kind == SYMBOLIC_UNKNOWN && !self->obstacle)
        self->obstacle = expression;
    return value;
}

static bool are_same_elements(type a, type b)
{
    return a.kind == b.kind && (type_is_real(a) || (a.kind == TYPE_RECORD && a.record == b.record));
}

symbolic symbolic_converted(evaluator *self, const node *expression, type to)
{
    const symbolic value = symbolic_of(self, expression);
    const type from = expression->type;
    if (value.kind == SYMBOLIC_INTEGER)
        return keeps_value(&value, from, to) ? value : unknown;
    if (value.kind == SYMBOLIC_POINTER && from.kind == TYPE_POINTER && to.kind == TYPE_POINTER)
        return are_same_elements(*from.target, *to.target) ? value : unknown;
    return from.kind == TYPE_RECORD && are_same_elements(from, to) ? value : unknown;
}
