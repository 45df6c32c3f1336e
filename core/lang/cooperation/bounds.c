#include "lang/cooperation/bounds.h"

#include "lang/extents/control.h"

enum {
    MAX_ITEMS = 1 << 20
};

/* 0 if it is none. */
static int64_t constant_of(evaluator *values, const node *extent)
{
    const symbolic value = symbolic_converted(values, extent, type_of_kind(TYPE_LONG));
    int64_t constant = extent->is_constant ? extent->value : 0;
    if (value.kind == SYMBOLIC_INTEGER && !polynomial_is_constant(&value.number, &constant))
        return 0;
    return constant > 0 && constant <= MAX_ITEMS ? constant : 0;
}

/* The initialiser of a variable that never changes, or else the expression itself. */
static const node *definition_of(const node *it)
{
    const symbol *named = it->kind == NODE_NAME ? it->symbol : NULL;
    if (!named || named->is_parameter || named->is_index || !named->declaration ||
        !type_is_integer(named->type) || control_changes(named) > 0)
        return it;
    for (const node *each = named->declaration->list; each; each = each->next) {
        if (each->symbol == named && each->left && type_is_integer(each->left->type) &&
            type_size(named->type) >= type_size(each->left->type) &&
            type_is_unsigned(named->type) == type_is_unsigned(each->left->type))
            return each->left;
    }
    return it;
}

static int64_t bound_of(evaluator *values, const node *extent)
{
    const node *it = definition_of(extent);
    if (!node_calls(it, BUILTIN_GENERIC) || !token_is(it->at, "tn_min") || !it->list ||
        !it->list->next || !type_is_integer(it->type))
        return 0;
    const int64_t first = constant_of(values, it->list);
    return first > 0 ? first : constant_of(values, it->list->next);
}

item_bounds bounds_of(evaluator *values, const node *item_loop)
{
    item_bounds found = {.volume = 1, .is_constant = true};
    const node *extent = item_loop->list;
    for (size_t axis = 0; axis < 3; ++axis, extent = extent ? extent->next : NULL) {
        const int64_t constant = extent ? constant_of(values, extent) : 1;
        found.is_ragged |= extent && !found.is_constant;
        found.is_constant &= constant > 0;
        found.of[axis] = constant > 0 ? constant : bound_of(values, extent);
        found.volume *= found.of[axis];
    }
    found.volume = found.volume <= MAX_ITEMS ? found.volume : 0;
    return found;
}
