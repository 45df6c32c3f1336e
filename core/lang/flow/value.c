#include "lang/flow/value.h"

#include <string.h>

fingerprint fingerprint_mix(fingerprint a, fingerprint b)
{
    fingerprint mixed = (a ^ a >> 31) * 0x9E3779B97F4A7C15U + b + 1;
    mixed = (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9U;
    return mixed ^ mixed >> 32;
}

static bool is_whole(double number, double least, double most)
{
    return number >= least && number <= most && number == (double)(int64_t)number;
}

value value_constant(double number)
{
    fingerprint bits;
    memcpy(&bits, &number, sizeof bits);
    return (value){.level = LEVEL_CONSTANT,
                   .number = number,
                   .print = is_whole(number, -0x1p62, 0x1p62) ? (fingerprint)(int64_t)number
                                                              : fingerprint_mix(bits, 0)};
}

bool value_is_nonzero(const value *it)
{
    return it->level == LEVEL_CONSTANT ? it->number != 0 : it->is_input && it->level < LEVEL_MAYBE;
}

bool value_is_partial_sum(const value *it)
{
    const unsigned linear = WAY_ADD | WAY_SCALE | WAY_DETAILS;
    return it->level == LEVEL_CARRIED && it->carry.updates & WAY_ADD &&
           !(it->carry.updates & ~linear) && !(it->ways & ~(linear | WAY_MULTIPLY));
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

value value_convert(value it, type to)
{
    if (it.level != LEVEL_CONSTANT || !type_is_integer(to))
        return it;
    const double most = to.kind == TYPE_BOOL ? 1 : to.kind < TYPE_INT ? INT8_MAX : INT32_MAX;
    if (!is_whole(it.number, to.kind < TYPE_INT || type_is_unsigned(to) ? 0 : -most, most)) {
        it.level = LEVEL_UNIFORM;
        it.is_input = to.kind >= TYPE_INT && (it.number >= 1 || it.number <= -1) &&
                      (to.kind >= TYPE_LONG || it.number < 0x1p32);
    }
    return it;
}

static bool is_writable_memory(target it)
{
    return it.root && it.count == 0 &&
           (it.root->is_shared ||
            (it.root->type.kind == TYPE_POINTER && !it.root->type.target->is_const));
}

static target join_targets(value *a, value *b)
{
    /* The same rules hold for any buffer that may be written, so one can stand for both. */
    if (is_writable_memory(a->to) && is_writable_memory(b->to))
        return a->to;
    if (a->is_struct || b->is_struct || a->to.root != b->to.root || a->to.first != b->to.first) {
        value_lose_target(a);
        value_lose_target(b);
    }
    target joined = a->to;
    joined.element = a->to.element == b->to.element ? joined.element : -1;
    joined.is_part |= b->to.is_part;
    return joined;
}

static level joined_level(level a, level b, level choice)
{
    const level higher = a > b ? a : b;
    if (higher == LEVEL_UNKNOWN || (a == LEVEL_CARRIED && b == LEVEL_CARRIED))
        return higher;
    if (higher >= LEVEL_MAYBE || choice >= LEVEL_MAYBE)
        return higher < LEVEL_MAYBE && choice == LEVEL_UNKNOWN ? LEVEL_UNKNOWN : LEVEL_MAYBE;
    const level least = choice > LEVEL_UNIFORM ? choice : LEVEL_UNIFORM;
    return higher > least ? higher : least;
}

value value_join(value a, value b, level choice)
{
    if (a.level == LEVEL_UNSET || b.level == LEVEL_UNSET || values_are_same_constant(&a, &b))
        return a.level == LEVEL_UNSET ? b : a;
    const target to = join_targets(&a, &b);
    value joined = a.level >= b.level ? a : b;
    const value *other = a.level >= b.level ? &b : &a;
    joined.to = to;
    joined.level = joined_level(a.level, b.level, choice);
    joined.surplus = a.surplus ? a.surplus : b.surplus;
    if (!joined.distorted) {
        joined.distorted = other->distorted;
        joined.part = other->part;
        joined.is_extreme = other->is_extreme;
    }
    const unsigned a_ways = a.ways & ~WAY_DETAILS, b_ways = b.ways & ~WAY_DETAILS;
    const bool differs = (a_ways && b_ways && a_ways != b_ways) ||
                         a.carry.variable != b.carry.variable || a.carry.updates != b.carry.updates;
    joined.ways = a.ways | b.ways | (differs ? WAY_OTHER : 0);
    joined.entries |= other->entries;
    joined.totals |= other->totals;
    joined.is_input &= other->is_input;
    joined.is_data |= other->is_data;
    joined.is_partly |= other->is_partly;
    joined.may_settle |= other->may_settle;
    joined.is_vague |= other->is_vague || a.print != b.print;
    joined.print = a.print == b.print ? a.print : fingerprint_mix(a.print, b.print);
    joined.lesser = joined.greater = joined.loaded[0] = joined.loaded[1] = 0;
    return joined;
}

operation value_selection(const value *test, const value *yes, const value *no)
{
    if (test->lesser == test->greater)
        return OPERATION_OTHER;
    return yes->print == test->lesser && no->print == test->greater   ? OPERATION_MIN
           : yes->print == test->greater && no->print == test->lesser ? OPERATION_MAX
                                                                      : OPERATION_OTHER;
}
