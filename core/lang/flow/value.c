#include "lang/flow/value.h"

static level higher(level a, level b)
{
    return a > b ? a : b;
}

bool value_is_nonzero(const value *it)
{
    return it->level == LEVEL_CONSTANT ? it->number != 0 : it->is_input && it->level < LEVEL_MAYBE;
}

bool values_are_same_constant(const value *a, const value *b)
{
    return a->level == LEVEL_CONSTANT && b->level == LEVEL_CONSTANT && a->number == b->number;
}

void value_lose_target(value *it)
{
    if (it->to.root && it->to.count > 0 && !it->is_struct)
        it->to.root->is_marked = true;
    it->to = (target){0};
    it->is_struct = false;
}

static target join_targets(value *a, value *b)
{
    if (a->is_struct || b->is_struct || a->to.root != b->to.root || a->to.first != b->to.first) {
        value_lose_target(a);
        value_lose_target(b);
    }
    target joined = a->to;
    joined.element = a->to.element == b->to.element ? joined.element : -1;
    joined.is_part |= b->to.is_part;
    joined.is_own |= b->to.is_own;
    return joined;
}

/* The operand that says more about what is carried, with the other's blemishes added. */
static value more_carried(const value *a, const value *b)
{
    value chosen = a->level >= b->level ? *a : *b;
    chosen.surplus = a->surplus ? a->surplus : b->surplus;
    chosen.distorted = a->distorted ? a->distorted : b->distorted;
    return chosen;
}

value value_join(value a, value b, level choice)
{
    if (a.level == LEVEL_UNSET || b.level == LEVEL_UNSET || values_are_same_constant(&a, &b))
        return a.level == LEVEL_UNSET ? b : a;
    const target to = join_targets(&a, &b);
    value joined = more_carried(&a, &b);
    joined.to = to;
    joined.is_exact = a.is_exact && b.is_exact && a.carry.variable == b.carry.variable;
    joined.is_input = a.is_input && b.is_input;
    joined.loaded = NULL;
    if (joined.level < LEVEL_MAYBE)
        joined.level = choice == LEVEL_UNKNOWN ? LEVEL_UNKNOWN
                       : choice > LEVEL_MAYBE  ? LEVEL_MAYBE
                                              : higher(higher(joined.level, LEVEL_UNIFORM), choice);
    else if (joined.level != LEVEL_UNKNOWN &&
             (a.level != LEVEL_CARRIED || b.level != LEVEL_CARRIED))
        joined.level = LEVEL_MAYBE;
    return joined;
}

static value combine_plain(operation does, const value *a, const value *b)
{
    if (a->level == LEVEL_CONSTANT && b->level == LEVEL_CONSTANT && does >= OPERATION_ADD &&
        does <= OPERATION_MULTIPLY)
        return value_constant(does == OPERATION_ADD        ? a->number + b->number
                              : does == OPERATION_SUBTRACT ? a->number - b->number
                                                           : a->number * b->number);
    value result = value_at(higher(higher(a->level, b->level), LEVEL_UNIFORM));
    const bool is_arithmetic = does >= OPERATION_ADD && does <= OPERATION_DIVIDE;
    if (does == OPERATION_ADD)
        result.is_input = value_is_nonzero(a) || value_is_nonzero(b);
    else if (is_arithmetic)
        result.is_input = value_is_nonzero(a) && value_is_nonzero(b) &&
                          (does != OPERATION_SUBTRACT || a->is_input != b->is_input);
    if (is_arithmetic && !(a->loaded && b->loaded && does == OPERATION_SUBTRACT))
        result.loaded = a->loaded ? a->loaded : b->loaded;
    return result;
}

static void distort(value *it, const token *at)
{
    if (!it->distorted && it->carry.updates & 1U << OPERATION_ADD)
        it->distorted = at;
}

static value combine_two_carried(operation does, const value *a, const value *b, const token *at,
                                 bool is_replicated)
{
    value result = more_carried(a, b);
    /* A difference such as `count - count_before` does not depend on where the count started. */
    if (does != OPERATION_ADD && does != OPERATION_MULTIPLY && does != OPERATION_MIN &&
        does != OPERATION_MAX)
        result.level = LEVEL_MAYBE;
    if (is_replicated && does == OPERATION_MULTIPLY)
        distort(&result, at);
    /* Each visit adds to one total what another has reached so far. */
    if (!is_replicated && does == OPERATION_ADD && a->level == LEVEL_CARRIED &&
        b->level == LEVEL_CARRIED && a->carry.is_running && b->carry.is_running &&
        a->carry.variable != b->carry.variable)
        result.distorted = result.distorted ? result.distorted : at;
    return result;
}

static value combine_one_carried(operation does, const value *a, const value *b, const token *at,
                                 bool is_replicated)
{
    const bool is_left = value_may_be_carried(a);
    value result = is_left ? *a : *b;
    const value *other = is_left ? b : a;
    const bool adds = does == OPERATION_ADD || does == OPERATION_SUBTRACT;
    const bool scales = does == OPERATION_MULTIPLY || does == OPERATION_LINEAR ||
                        (does == OPERATION_DIVIDE && is_left);
    /* A factor or a mask may be what keeps a stale value out. */
    if (result.level == LEVEL_SOMETIMES && scales && other->level > LEVEL_CONSTANT)
        result.level = LEVEL_MAYBE;
    if (is_replicated && adds && value_is_nonzero(other))
        result.surplus = !result.surplus ? at : does == OPERATION_ADD ? result.surplus : NULL;
    else if (is_replicated && !adds && !scales)
        distort(&result, at);
    return result;
}

value value_combine(operation does, value a, value b, const token *at, bool is_replicated)
{
    if (a.level == LEVEL_UNKNOWN || b.level == LEVEL_UNKNOWN)
        return value_at(LEVEL_UNKNOWN);
    if (does == OPERATION_MULTIPLY && (value_is_zero(&a) || value_is_zero(&b)))
        return value_constant(0);
    if (a.level < LEVEL_MAYBE && b.level < LEVEL_MAYBE)
        return combine_plain(does, &a, &b);
    value result = value_may_be_carried(&a) && value_may_be_carried(&b)
                       ? combine_two_carried(does, &a, &b, at, is_replicated)
                       : combine_one_carried(does, &a, &b, at, is_replicated);
    result.is_exact = result.is_struct = false;
    result.to = (target){0};
    return result;
}
