/* What an operator or a function makes of its operands. */
#include "lang/flow/value.h"

static bool adds(operation does)
{
    return does == OPERATION_ADD || does == OPERATION_SUBTRACT;
}

static bool is_arithmetic(operation does)
{
    return does >= OPERATION_ADD && does <= OPERATION_DIVIDE;
}

static bool selects(operation does)
{
    return does == OPERATION_MIN || does == OPERATION_MAX;
}

static fingerprint print_of(step how, const value *a, const value *b)
{
    switch (how.does) {
    case OPERATION_ADD:
        return a->print + b->print;
    case OPERATION_SUBTRACT:
        return a->print - b->print;
    case OPERATION_MULTIPLY:
        return a->print * b->print;
    case OPERATION_XOR:
        return a->print ^ b->print;
    default:
        return fingerprint_mix(fingerprint_mix(how.at->word->hash, a->print), b->print);
    }
}

/* ---- Values that are not carried ---- */

static value combine_plain(operation does, const value *a, const value *b)
{
    const level higher = a->level > b->level ? a->level : b->level;
    value result = value_at(higher > LEVEL_UNIFORM ? higher : LEVEL_UNIFORM);
    if (adds(does))
        result.is_input = value_is_nonzero(a) || value_is_nonzero(b);
    else if (is_arithmetic(does))
        result.is_input = value_is_nonzero(a) && value_is_nonzero(b);
    else
        result.is_input = (does == OPERATION_OTHER || does == OPERATION_CLAMP) && a->is_input;
    if (is_arithmetic(does)) {
        result.loaded[0] = a->loaded[0] ? a->loaded[0] : b->loaded[0];
        result.loaded[1] = b->loaded[1] ? b->loaded[1] : a->loaded[1];
    }
    return result;
}

/* ---- Carried values ---- */

static void distort(value *result, const value *operand, step how)
{
    if (result->distorted || !value_is_partial_sum(operand))
        return;
    result->distorted = how.site;
    result->part = operand->carry.variable;
    result->is_extreme = selects(how.does);
}

static unsigned way_of(step how)
{
    if (adds(how.does))
        return WAY_ADD;
    if (how.does == OPERATION_MULTIPLY || how.does == OPERATION_DIVIDE ||
        how.does == OPERATION_LINEAR)
        return how.is_replicated ? WAY_SCALE : WAY_MULTIPLY;
    return selects(how.does) || how.does == OPERATION_SHIFT ? 1U << how.does : WAY_OTHER;
}

/* `count - count_before`, for one, does not depend on where the count started. */
static bool may_cancel(operation does, const value *a, const value *b)
{
    const bool is_one_variable = a->carry.cell == b->carry.cell;
    const unsigned ways = a->ways | b->ways;
    if (does == OPERATION_XOR || does == OPERATION_MASK)
        return !(ways & WAY_SHIFT);
    if (does == OPERATION_ADD)
        return is_one_variable && ways & WAY_FLIP;
    if (does == OPERATION_DIVIDE)
        return is_one_variable || b->level != LEVEL_CARRIED;
    return does != OPERATION_MULTIPLY && !selects(does);
}

static value combine_two_carried(step how, const value *a, const value *b)
{
    const bool is_left =
        a->level != b->level ? a->level > b->level : !a->carry.is_finished || b->carry.is_finished;
    value result = is_left ? *a : *b;
    const value *other = is_left ? b : a;
    const bool is_one_variable = a->carry.cell == b->carry.cell;
    result.ways |= way_of(how) | (is_one_variable ? WAY_OTHER : WAY_MIX);
    result.may_settle &= other->may_settle;
    result.carry.is_per_group &= other->carry.is_per_group;
    result.level = may_cancel(how.does, a, b) ? LEVEL_MAYBE : result.level;
    result.surplus = !adds(how.does) || (a->surplus && b->surplus && result.level == LEVEL_MAYBE)
                         ? NULL
                     : a->surplus ? a->surplus
                                  : b->surplus;
    if (!result.distorted) {
        result.distorted = other->distorted;
        result.part = other->part;
        result.is_extreme = other->is_extreme;
    }
    /* In a visit, a total gathers what another has reached so far. */
    const bool sums_sums = !how.is_replicated && how.does == OPERATION_ADD && !is_one_variable &&
                           value_is_partial_sum(a) && !(other->carry.updates & WAY_MIX);
    /* Or it takes a finished part for the total, as in a variance about one thread's mean. */
    if (!how.is_replicated && how.does == OPERATION_MULTIPLY && a->carry.is_finished &&
        b->carry.is_finished && value_is_partial_sum(a))
        distort(&result, b, how);
    const bool multiplies_sums =
        how.is_replicated && is_arithmetic(how.does) && !adds(how.does) && value_is_partial_sum(a);
    if (sums_sums || multiplies_sums || (selects(how.does) && !is_one_variable))
        distort(&result, other, how);
    return result;
}

static unsigned details_of(operation does, bool is_left, const value *other)
{
    const bool is_constant = other->level == LEVEL_CONSTANT;
    if ((does == OPERATION_SUBTRACT && !is_left) || does == OPERATION_XOR ||
        does == OPERATION_COMPARE ||
        (does == OPERATION_MULTIPLY && is_constant && other->number < 0))
        return WAY_FLIP;
    if (!adds(does) || !is_constant)
        return 0;
    return (other->number > 0) == (does == OPERATION_ADD) ? WAY_RISE : WAY_FALL;
}

static value combine_one_carried(step how, const value *a, const value *b)
{
    const operation does = how.does;
    const bool is_left = value_may_be_carried(a);
    const value *carried = is_left ? a : b, *other = is_left ? b : a;
    const bool scales = does == OPERATION_MULTIPLY || does == OPERATION_LINEAR ||
                        (does == OPERATION_DIVIDE && is_left);
    value result = *carried;
    result.ways |= does == OPERATION_DIVIDE && !is_left ? WAY_OTHER : way_of(how);
    result.ways |= details_of(does, is_left, other);

    /* A factor or a mask may be what keeps a stale value out. */
    const bool masks = does == OPERATION_MULTIPLY || does == OPERATION_MASK;
    if (masks && other->level > LEVEL_CONSTANT &&
        (!other->is_input || result.level == LEVEL_SOMETIMES))
        result.level = LEVEL_MAYBE;
    const bool clamps = does == OPERATION_CLAMP || selects(does);
    result.may_settle |= !carried->ways && other->level <= LEVEL_UNIFORM &&
                         (clamps || does == OPERATION_MASK || does == OPERATION_SHIFT);

    if (adds(does) && how.is_replicated && value_is_nonzero(other))
        result.surplus = !result.surplus ? how.site : does == OPERATION_ADD ? result.surplus : NULL;
    if (adds(does) || scales)
        return result;
    result.surplus = NULL;
    result.is_extreme = false;
    /* A sum of integers may be shifted or masked part by part, and its sign may be known. */
    if (how.is_replicated &&
        (does == OPERATION_OTHER || does == OPERATION_DIVIDE || does == OPERATION_COMPARE))
        distort(&result, carried, how);
    return result;
}

value value_combine(step how, value a, value b)
{
    if (a.level == LEVEL_UNKNOWN || b.level == LEVEL_UNKNOWN)
        return value_at(LEVEL_UNKNOWN);
    if (how.does == OPERATION_MULTIPLY && (value_is_zero(&a) || value_is_zero(&b)))
        return value_constant(0);
    if (a.level == LEVEL_CONSTANT && b.level == LEVEL_CONSTANT &&
        (adds(how.does) || how.does == OPERATION_MULTIPLY))
        return value_constant(how.does == OPERATION_ADD        ? a.number + b.number
                              : how.does == OPERATION_SUBTRACT ? a.number - b.number
                                                               : a.number * b.number);
    value result = a.level < LEVEL_MAYBE && b.level < LEVEL_MAYBE ? combine_plain(how.does, &a, &b)
                   : value_may_be_carried(&a) && value_may_be_carried(&b)
                       ? combine_two_carried(how, &a, &b)
                       : combine_one_carried(how, &a, &b);
    result.print = print_of(how, &a, &b);
    result.is_input &= result.print != 0;
    result.loaded[0] = value_may_be_carried(&a) ? a.loaded[0] : result.loaded[0];
    result.loaded[1] = value_may_be_carried(&b) ? b.loaded[1] : result.loaded[1];
    result.is_vague = a.is_vague || (b.is_vague && b.level != LEVEL_UNSET);
    result.is_data = a.is_data || b.is_data;
    result.entries = a.entries | b.entries;
    result.totals = how.does == OPERATION_COMPARE ? 0 : a.totals | b.totals;
    result.lesser = result.greater = 0;
    result.is_struct = false;
    result.to = (target){0};
    return result;
}
