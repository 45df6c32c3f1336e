#include "lang/rewrite/functions.h"

#include "lang/rewrite/edit.h"
#include "lang/rules/rules.h"

/* Tokens are counted, and not nodes, since code that the parser cannot read may use them too. */
static bool uses_functions(const unit *source)
{
    int64_t uses = 0;
    for (const token *it = source->tokens.first; it; it = it->next)
        uses += it->code == CODE_NAME && !it->symbol && !it->is_member && it->word->builtin &&
                it->word->builtin->operands;
    for (size_t i = 0; i < source->node_count; ++i)
        uses -= !source->nodes[i]->is_dead && operands_are_of_integer_extreme(source->nodes[i]);
    return uses > 0;
}

/* Compilers differ in the constants that they allow in a pragma, but all take a number. */
static void spell_out_count(const unit *source, const node *count)
{
    edit_erase(source, count->first, count->last);
    edit_respell(source, count->first, workspace_format(source->space, "%d", (int)count->value));
}

static bool has_branch(const node *condition)
{
    for (const token *it = condition->first; it != condition->last->next; it = it->next) {
        if (it->code == CODE_AND || it->code == CODE_OR || it->code == '?' ||
            (it->code == CODE_NAME && it->symbol && it->symbol->may_fail))
            return true;
    }
    return false;
}

static bool holds_item_loop(const node *loop)
{
    for (const token *it = loop->at; it != loop->last; it = it->next) {
        if (it->code == CODE_TN_ITEMS)
            return true;
    }
    return false;
}

/* Mesa 22 aborts the process on a `do` loop that has a hint. gcc refuses a hint on a loop without a
 * condition, and warns of one where the condition branches. Round item loops, a hint serves to keep
 * per-item arrays in a GPU's registers, and would only slow a CPU's compiler down. */
static bool must_lose_hint(const rewriting *work, const node *loop)
{
    if (work->language == LANGUAGE_OPENCL_C)
        return loop->sign == CODE_DO;
    return work->language == LANGUAGE_C && (!loop->condition || has_branch(loop->condition) ||
                                            (!work->has_grid && holds_item_loop(loop)));
}

/* A GPU's compiler can then often prove that a wide access is aligned, and drop the test. */
static void align_shared_array(const unit *source, const node *declarator)
{
    edit_suffix(source, declarator->last, " __attribute__((aligned(16)))");
}

static bool has_wide_access(const unit *source)
{
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        if (node_calls(it, BUILTIN_WIDE_LOAD) || node_calls(it, BUILTIN_WIDE_STORE))
            return true;
    }
    return false;
}

/* A dialect compiles its own sine and cosine only for the types that are announced, as library.c
 * explains. */
static void announce_sincos(const unit *source, type_kind kind, const char *spelling)
{
    bool is_called = false;
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        is_called |= node_calls(it, BUILTIN_SINCOS) && it->list && it->list->type.kind == kind &&
                     it->function && it->function->is_reached;
    }
    if (is_called)
        edit_prefix(source, source->tokens.first,
                    workspace_format(source->space, "#define TN_CALLS_CIRCULAR_%s 1\n", spelling));
}

void rewrite_functions(const rewriting *work)
{
    const unit *source = work->source;
    if (!uses_functions(source))
        return;
    edit_prefix(source, source->tokens.first,
                "#ifndef TN_WITH_FUNCTIONS\n#define TN_WITH_FUNCTIONS\n#endif\n");
    announce_sincos(source, TYPE_FLOAT, "float");
    announce_sincos(source, TYPE_DOUBLE, "double");
    const bool aligns = work->has_grid && has_wide_access(source);
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        if (it->kind == NODE_NAME && it->list && it->list->is_constant)
            spell_out_count(source, it->list);
        else if (it->kind == NODE_LOOP && it->first != it->at && must_lose_hint(work, it))
            edit_erase(source, it->first, it->at->previous);
        else if (aligns && it->kind == NODE_DECLARATOR && it->symbol->is_shared &&
                 it->symbol->type.kind == TYPE_ARRAY)
            align_shared_array(source, it);
    }
}
