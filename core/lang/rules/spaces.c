#include "lang/rules/rules.h"

static const struct {
    const char *target, *remedy;
} spaces[] = {
    [SPACE_PRIVATE] = {"a thread's own variable", "without TN_GLOBAL, TN_LOCAL or TN_CONSTANT"},
    [SPACE_GLOBAL] = {"a buffer", "TN_GLOBAL"},
    [SPACE_LOCAL] = {"a TN_SHARED array", "TN_LOCAL"},
    [SPACE_CONSTANT] = {"a constant table", "TN_CONSTANT"},
};

static bool is_bare_name(const node *it)
{
    return it->kind == NODE_NAME && !it->is_parenthesised;
}

/* x, x + i, &x or &x[i]. */
static bool is_plain_address(const node *it)
{
    if (it->kind == NODE_UNARY && it->sign == '&' && !it->is_parenthesised)
        return is_bare_name(it->left) ||
               (it->left->kind == NODE_INDEX && is_bare_name(it->left->left));
    while (it->kind == NODE_BINARY && it->sign == '+' && !it->is_parenthesised)
        it = it->left;
    return is_bare_name(it) && !type_is_real(it->type);
}

/* Whether a helper's parameter or a new variable gets it, where an assignment does not count. */
static bool is_plainest(const node *value, address_space given)
{
    const token *before = value->first->previous;
    const symbol *target = token_has(before, '=') ? before->previous->symbol : NULL;
    const bool initialises = token_has(before, '=') && token_has(before->previous, CODE_NAME) &&
                             target && target->at == before->previous;
    const bool is_argument = token_has(before, '(') || token_has(before, ',');
    return given != SPACE_CONSTANT && value->receiver && (initialises || is_argument) &&
           !value->is_dead && is_plain_address(value);
}

void spaces_check(const unit *source, bool has_spaces, bool only_plainest)
{
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        if (!it->wanted || it->is_dead || type_of_value(it->type).kind != TYPE_POINTER)
            continue;
        const address_space given = type_element(*it->type.target).space;
        const address_space wanted = type_element(*it->wanted->target).space;
        const bool is_null = it->kind == NODE_CAST && it->left->is_constant;
        if (given == wanted || given == SPACE_UNKNOWN || wanted == SPACE_UNKNOWN || is_null)
            continue;
        const char *problem = workspace_format(
            source->space, "%s%s%s is given the address of %s, so it must be declared %s",
            it->receiver ? "the pointer \"" : "a pointer", it->receiver ? it->receiver->text : "",
            it->receiver ? "\"" : "", spaces[given].target, spaces[given].remedy);
        const bool is_used = !only_plainest && it->function && it->function->is_reached;
        if (is_plainest(it, given) || (is_used && has_spaces && !it->first->is_specific))
            workspace_fail(source->space, token_location(it->first), "%s", problem);
        if (is_used && !it->first->is_specific)
            workspace_warn(source->space, token_location(it->first),
                           "%s to build where memories are apart, as in OpenCL", problem);
    }
}
