/* An item sees what it wrote in an earlier item loop, since on a grid it keeps its thread. A
 * lowering that gives a loop's items other threads needs barriers to keep that true. */
#include "lang/cooperation/effects.h"
#include "lang/cooperation/splice.h"
#include "lang/cooperation/steps.h"

/* Looks for what may run items, or lead to other code that does. */
static bool seek_items(const node *it, void *context)
{
    bool *is_found = context;
    *is_found |= it->kind == NODE_PARALLEL || it->kind == NODE_JUMP || it->kind == NODE_LABEL ||
                 (it->kind == NODE_CALL && it->symbol && it->symbol->needs_group);
    return !*is_found;
}

static bool may_run_items(const node *statement)
{
    bool is_found = false;
    walk_nodes(statement, seek_items, &is_found);
    return is_found;
}

static bool is_barrier(const node *statement)
{
    return node_calls(statement, BUILTIN_BARRIER);
}

/* Null if the statement stands in no block of its own, as after an `if` without braces. */
static const node *block_of(const lowering *self, const node *statement)
{
    for (size_t i = self->function->first_node; i < self->function->end_node; ++i) {
        const node *block = self->source->nodes[i];
        for (const node *it = block->kind == NODE_BLOCK ? block->list : NULL; it; it = it->next) {
            if (it == statement)
                return block;
        }
    }
    return NULL;
}

void fence_item_loop(const lowering *self, const node *loop)
{
    const node *block = block_of(self, loop);
    /* There is a barrier between one group and the next. */
    const bool is_whole_group = loop->inside && loop->inside->body == (block ? block : loop);
    bool has_before = is_whole_group;
    for (const node *it = block ? block->list : loop; it != loop; it = it->next)
        has_before = is_barrier(it) || (has_before && !may_run_items(it));
    const node *next = block ? loop->next : NULL;
    while (next && !is_barrier(next) && !may_run_items(next))
        next = next->next;
    const bool has_after = next ? is_barrier(next) : is_whole_group;
    splice_before(self->source, loop->at, "{ %s", has_before ? "" : "tn_barrier();");
    splice_after(self->source, loop->last, "%s }", has_after ? "" : "tn_barrier();");
}
