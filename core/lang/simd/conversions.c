#include "lang/simd/conversions.h"

#include "lang/rewrite/edit.h"
#include "lang/simd/lanes.h"

static bool may_be_floating(type it)
{
    return type_is_floating(it) || it.kind == TYPE_UNKNOWN;
}

static bool truncates_to(type it)
{
    return type_is_integer(it) && it.kind != TYPE_BOOL;
}

/* A constant is converted when it is compiled, and may stand where the macro cannot. */
static bool is_computed(const node *it)
{
    return it->varies && !it->is_in_table && it->last->word->length > 0;
}

/* For a value that C converts without a cast. False if it cannot tell whether to an integer. */
static bool hide_implicit(const unit *source, const node *value, type to)
{
    if (!value || value->kind == NODE_LIST || !is_computed(value) || !may_be_floating(value->type))
        return true;
    if (truncates_to(to)) {
        edit_wrap(source, value,
                  workspace_format(source->space, " TN_TRUNCATED_((%s)(", lane_type_name(to)),
                  "))");
        return true;
    }
    return to.kind;
}

static bool hide_in_list(const unit *source, const node *list)
{
    bool is_whole = true;
    for (const node *item = list->list; item; item = item->next) {
        type part = item->steps ? list->type : type_of_kind(TYPE_UNKNOWN);
        for (int64_t i = 0; item->steps && i < item->value; ++i)
            part = item->steps[i].member ? item->steps[i].member->type : *part.target;
        is_whole &= hide_implicit(source, item->left, part);
    }
    return is_whole;
}

static bool hide_in_call(const unit *source, const node *call)
{
    /* As lround does. */
    if (node_calls(call, BUILTIN_MATHS) && *call->builtin->detail == 'l' && is_computed(call))
        edit_wrap(source, call, " TN_TRUNCATED_(", ")");
    const bool is_long_abs = node_calls(call, BUILTIN_LONG_ABS);
    if (call->builtin)
        return !is_long_abs || !call->list || !may_be_floating(call->list->type);
    const size_t known = call->symbol ? call->symbol->parameter_count : 0;
    bool is_whole = true;
    size_t i = 0;
    for (const node *given = call->list; given; given = given->next, ++i) {
        is_whole &= i < known ? hide_implicit(source, given, call->symbol->parameters[i]->type)
                              : !type_is_floating(given->type);
    }
    return is_whole || token_is(call->at, "__builtin_assoc_barrier");
}

static bool hide(const unit *source, const node *it)
{
    switch (it->kind) {
    case NODE_CAST:
        if (truncates_to(it->type) && may_be_floating(it->left->type) && is_computed(it))
            edit_wrap(source, it, " TN_TRUNCATED_(", ")");
        return it->type.kind;
    case NODE_ASSIGN:
        if (!it->sign)
            return hide_implicit(source, it->right, it->type);
        return !it->right || !may_be_floating(it->right->type) ||
               (it->type.kind && !truncates_to(it->type));
    case NODE_DECLARATOR:
        return !it->symbol || hide_implicit(source, it->left, it->symbol->type);
    case NODE_JUMP:
        return !it->left || it->function->type.kind != TYPE_FUNCTION ||
               hide_implicit(source, it->left, *it->function->type.target);
    case NODE_LIST:
        return hide_in_list(source, it);
    case NODE_CALL:
        return hide_in_call(source, it);
    default:
        return it->kind != NODE_UNREAD && it->kind != NODE_OPAQUE;
    }
}

void conversions_hide(const unit *source)
{
    bool is_whole = true;
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        if (!it->is_dead && it->function && it->function->is_reached)
            is_whole &= hide(source, it);
    }
    if (is_whole)
        edit_prefix(source, source->tokens.first, "#define TN_HIDES_CONVERSIONS 1\n");
}
