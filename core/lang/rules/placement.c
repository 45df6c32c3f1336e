#include "lang/rules/rules.h"

/* The innermost of these that holds a statement. */
typedef enum place {
    IN_FILE,
    IN_HELPER,
    IN_KERNEL,
    IN_NATIVE_KERNEL,
    IN_FOR,
    IN_GROUPS,
    IN_ITEMS
} place;

static const char *const place_names[] = {
    [IN_FILE] = "outside a kernel",    [IN_HELPER] = "in a helper",
    [IN_KERNEL] = "outside TN_GROUPS", [IN_NATIVE_KERNEL] = "outside TN_GROUPS",
    [IN_FOR] = "inside TN_FOR",        [IN_GROUPS] = "inside TN_GROUPS",
    [IN_ITEMS] = "inside TN_ITEMS",
};

enum {
    OUTERMOST = 1 << IN_KERNEL | 1 << IN_NATIVE_KERNEL,
    WHOLE_GROUP = 1 << IN_GROUPS | 1 << IN_HELPER | 1 << IN_NATIVE_KERNEL
};

typedef struct rule {
    const char *what;
    unsigned places;
    const char *advice;
} rule;

#define NOT_NESTED                                                                         \
    "it belongs at a kernel's outermost level; for more indices, use its _2D or _3D form " \
    "or a plain for"
#define BETWEEN_ITEMS "it belongs in TN_GROUPS, between item loops"

/* In the order of their codes. */
static const rule loop_rules[] = {
    {"TN_FOR", OUTERMOST, NOT_NESTED},
    {"TN_GROUPS", OUTERMOST, NOT_NESTED},
    {"TN_ITEMS", WHOLE_GROUP,
     "it belongs in TN_GROUPS; for more indices, use its _2D or _3D form or a plain for"},
};
static const rule barrier_rule = {"tn_barrier()", WHOLE_GROUP, BETWEEN_ITEMS};
static const rule reduction_rule = {"a reduction", OUTERMOST,
                                    "it belongs in the kernel, after the loops"};
static const rule shared_rule = {
    "TN_SHARED", OUTERMOST | 1 << IN_GROUPS,
    "declare the array at the top of the kernel; a helper takes a TN_LOCAL pointer to it"};

static const node *loop_round(const node *it)
{
    do
        it = it->inside;
    while (it && it->kind != NODE_PARALLEL);
    return it;
}

static place place_of(const node *it, bool is_native)
{
    const node *loop = loop_round(it);
    if (loop)
        return (place)(IN_FOR + loop->sign - CODE_TN_FOR);
    if (!it->function || it->function->kind == SYMBOL_VARIABLE)
        return IN_FILE;
    if (it->function->kind != SYMBOL_KERNEL)
        return IN_HELPER;
    return is_native ? IN_NATIVE_KERNEL : IN_KERNEL;
}

static const rule *rule_of(const node *it)
{
    const builtin *called = it->kind == NODE_CALL ? it->builtin : NULL;
    if (it->kind == NODE_PARALLEL)
        return &loop_rules[it->sign - CODE_TN_FOR];
    if (it->kind == NODE_REDUCE || (called && called->kind == BUILTIN_REDUCE))
        return &reduction_rule;
    if (called && called->kind == BUILTIN_BARRIER)
        return &barrier_rule;
    return it->kind == NODE_DECLARATOR && it->symbol->is_shared ? &shared_rule : NULL;
}

static bool is_within(const node *it, const node *loop)
{
    while (it && it != loop)
        it = it->inside;
    return it;
}

static bool leaves(const node *jump, const node *loop)
{
    if (jump->sign != CODE_GOTO)
        return jump->sign == CODE_RETURN || (jump->sign == CODE_BREAK && !jump->has_flag);
    const node *label = jump->last->previous->word->label;
    return label && label->function == jump->function && !is_within(label, loop);
}

/* Of the labels of this function, those before the goto have been tied to their words. */
static bool is_label_before(const node *jump, ptrdiff_t index)
{
    const node *label = jump->last->previous->word->label;
    return label && label->function == jump->function && label->value <= index;
}

static void check_node(workspace *space, const node *it, bool is_native)
{
    const location at = token_location(it->at);
    const place where = place_of(it, is_native);
    const rule *applies = rule_of(it);
    if (applies && !(applies->places & 1U << where))
        workspace_fail(space, at, "%s cannot stand %s: %s", applies->what, place_names[where],
                       applies->advice);
    if (it->kind == NODE_CALL && it->symbol && it->symbol->needs_group &&
        !(WHOLE_GROUP & 1U << where))
        workspace_fail(space, at,
                       "%s() reaches TN_ITEMS or tn_barrier(), so its call cannot stand %s: %s",
                       it->symbol->name->text, place_names[where], BETWEEN_ITEMS);
    if (it->kind == NODE_JUMP && loop_round(it) && leaves(it, loop_round(it)))
        workspace_fail(space, at, "%s cannot leave %s: continue ends one visit", it->at->word->text,
                       node_loop_name(loop_round(it)));
}

void placement_check(const unit *source, bool is_native)
{
    for (size_t d = 0; d < source->definition_count; ++d) {
        symbol *definition = source->definitions[d];
        node *const *const first = source->nodes + definition->first_node;
        node *const *const end = source->nodes + definition->end_node;
        for (node *const *it = first; it < end; ++it) {
            if ((*it)->kind == NODE_LABEL && (*it)->sign == CODE_NAME)
                (*it)->at->word->label = *it;
            if ((*it)->kind == NODE_JUMP && (*it)->sign == CODE_GOTO)
                definition->jumps_back |= is_label_before(*it, it - source->nodes);
        }
        /* A loop that is out of place is the cause of whatever is wrong inside it. */
        for (node *const *it = end; it-- > first;) {
            if ((*it)->kind == NODE_PARALLEL)
                check_node(source->space, *it, is_native);
        }
        for (node *const *it = first; it < end; ++it)
            check_node(source->space, *it, is_native);
    }
}
