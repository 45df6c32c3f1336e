/* A dialect that checks bounds has every helper inlined, so that all variables share one frame and
 * keep their places until the kernel returns. gcc fails the build if it cannot obey. */
#include "lang/rewrite/rewrite.h"

#include "lang/rewrite/edit.h"

symbol *declared_function(const node *it)
{
    symbol *declared = it->kind == NODE_DECLARATION && it->list ? it->list->symbol : NULL;
    return declared && declared->kind == SYMBOL_FUNCTION ? declared : NULL;
}

bool token_forbids_inlining(const token *it)
{
    static const char names[] = "noinline __noinline__ noipa target __target__ target_clones";
    if (it->code != CODE_ATTRIBUTE || it->next->code != '(')
        return it->code == CODE_ELLIPSIS;
    for (const token *inside = it->next; inside != it->next->partner; inside = inside->next) {
        if (word_is_among(inside->word, names))
            return true;
    }
    return false;
}

/* Marks the functions that cannot be inlined. Code for one backend may hold anything, so a function
 * with such code is inlined only if TN_FN asks for it. */
static void mark_exceptions(const unit *source)
{
    for (const node *it = source->declarations; it; it = it->next) {
        if (declared_function(it))
            declared_function(it)->is_marked = declared_function(it)->is_recursive;
    }
    for (const node *it = source->declarations; it; it = it->next) {
        symbol *function = declared_function(it);
        for (const token *each = it->first; function && each != it->last; each = each->next)
            function->is_marked |=
                token_forbids_inlining(each) || (each->is_specific && !function->is_helper);
    }
}

static bool has_pointer_to_function(const unit *source)
{
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        if (it->kind == NODE_NAME && !it->is_callee && it->symbol &&
            it->symbol->kind == SYMBOL_FUNCTION && it->function && it->function->is_reached)
            return true;
    }
    return false;
}

inlining rewrite_inlining(const unit *source)
{
    inlining made = {.has_one_frame = !has_pointer_to_function(source)};
    mark_exceptions(source);
    for (const node *it = source->declarations; it; it = it->next) {
        const symbol *function = declared_function(it);
        if (!function || !function->is_reached)
            continue;
        made.has_one_frame &= !function->is_marked;
        if (!function->is_marked && !function->is_helper && it->last->code == '}')
            edit_prefix(source, it->first, "TN_INLINED ");
        for (token *each = it->first; function->is_marked && each != it->last; each = each->next) {
            if (each->code == CODE_FN) {
                edit_respell(source, each, "static inline");
                made.has_withdrawn = true;
            }
        }
    }
    return made;
}
