#include "lang/variant/traits.h"

#include "lang/extents/control.h"

enum {
    MAX_CALL_DEPTH = 64,
    DIVISION_COST = 16,
    MATHS_COST = 40,
    ATOMIC_COST = 4,
    LOOP_COST = 200 /* a loop has work enough of its own to hide the latency of memory */
};

static uint32_t cost_of_call(const builtin *function)
{
    if (function->kind == BUILTIN_ATOMIC)
        return ATOMIC_COST;
    const bool may_be_long = function->kind == BUILTIN_MATHS || function->kind == BUILTIN_GENERIC;
    if (function->operation == OPERATION_DIVIDE)
        return DIVISION_COST;
    return may_be_long && function->operation == OPERATION_OTHER ? MATHS_COST : 1;
}

static uint32_t cost_of(const node *it)
{
    switch (it->kind) {
    case NODE_CALL:
        return it->builtin ? cost_of_call(it->builtin) : 0;
    case NODE_BINARY:
    case NODE_ASSIGN:
        if (it->is_constant)
            return 0;
        return (it->sign == '/' || it->sign == '%') && !it->right->is_constant ? DIVISION_COST : 1;
    case NODE_INDEX:
    case NODE_UNARY:
    case NODE_CHOICE:
    case NODE_ITEM:
    case NODE_IF:
    case NODE_LABEL:
        return 1;
    case NODE_LOOP:
        return it->condition && it->condition->is_constant && !it->condition->value ? 0 : LOOP_COST;
    default:
        return 0;
    }
}

/* The dialects' own macros are not for authors, but nothing stops a kernel from using them. */
static bool reads_geometry(const node *it)
{
    return it->kind == NODE_NAME && it->at && !it->symbol &&
           word_is_among(it->at->word, "TN_GROUP_INDEX TN_GROUP_COUNT TN_ITEM_INDEX TN_ITEM_COUNT "
                                       "TN_WARP_SIZE tn_shuffle_down");
}

static bool holds_pointers(type it)
{
    const type element = type_element(it);
    bool holds = element.kind == TYPE_POINTER || element.kind == TYPE_UNKNOWN;
    for (const member *each = element.kind == TYPE_RECORD ? element.record->members : NULL;
         each && !holds; each = each->next)
        holds = type_element(each->type).kind == TYPE_RECORD || holds_pointers(each->type);
    return holds;
}

/* Whether it makes a pointer of something else: by a cast, a union, or a view of its bytes. */
static bool makes_pointer(const node *it)
{
    if (node_calls(it, BUILTIN_MEMORY) && it->list) {
        const type to = type_of_value(it->list->type);
        return to.kind != TYPE_POINTER || to.target->kind == TYPE_VOID ||
               holds_pointers(*to.target);
    }
    if (it->kind == NODE_MEMBER)
        return it->member && it->member->owner->is_union && holds_pointers(it->type);
    if (it->type.kind != TYPE_POINTER)
        return false;
    if (it->kind != NODE_CAST)
        return it->wanted && it->type.target->kind == TYPE_VOID &&
               it->wanted->kind == TYPE_POINTER && holds_pointers(*it->wanted->target);
    const bool is_null = it->left->is_constant && it->left->value == 0;
    return !is_null &&
           (type_of_value(it->left->type).kind != TYPE_POINTER || holds_pointers(*it->type.target));
}

/* Whether an item loop changes a thread's variable that outlives the visit. */
static bool keeps_item_state(const node *it)
{
    if (!it->inside || it->inside->sign != CODE_TN_ITEMS ||
        (it->kind != NODE_ASSIGN && (it->kind != NODE_UNARY || it->sign != '&')))
        return false;
    const symbol *changed = control_variable_of(it->left);
    return changed && !changed->is_shared && !type_element(changed->type).is_const &&
           (changed->is_parameter || !changed->declaration ||
            changed->declaration->inside != it->inside);
}

static traits traits_of_helper(survey *self, symbol *helper)
{
    if (helper->cell > 0)
        return self->known[helper->cell - 1];
    if (self->depth == MAX_CALL_DEPTH)
        return (traits){.is_opaque = true};
    ++self->depth;
    const traits found = traits_of(self, helper, NULL);
    --self->depth;
    self->known =
        workspace_grow(self->source->space, self->known, self->known_count, sizeof *self->known);
    self->known[self->known_count++] = found;
    helper->cell = self->known_count;
    return found;
}

static void add(survey *self, traits *to, const node *it)
{
    const bool is_specific = it->at && it->at->is_specific;
    traits more = {.cost = cost_of(it),
                   .is_opaque = reads_geometry(it),
                   .is_specific = is_specific,
                   .makes_pointers = makes_pointer(it),
                   .keeps_item_state = keeps_item_state(it)};
    if (it->kind == NODE_NAME && it->symbol && it->symbol->kind == SYMBOL_FUNCTION) {
        more = traits_of_helper(self, it->symbol);
        more.is_specific |= is_specific;
        more.calls_item_loop = it->symbol->needs_group;
    }
    to->cost = to->cost + more.cost < TRAITS_MAX_COST ? to->cost + more.cost : TRAITS_MAX_COST;
    to->is_opaque |= more.is_opaque;
    to->is_specific |= more.is_specific;
    to->makes_pointers |= more.makes_pointers;
    to->keeps_item_state |= more.keeps_item_state;
    to->calls_item_loop |= more.calls_item_loop;
}

traits traits_of(survey *self, const symbol *function, const node *loop)
{
    traits found = {.is_opaque = function->is_marked || function->has_unread ||
                                 function->is_vendors || !function->body};
    for (size_t i = function->first_node; i < function->end_node; ++i) {
        const node *it = self->source->nodes[i];
        if (!it->is_dead && (!loop || it->inside == loop))
            add(self, &found, it);
    }
    return found;
}
