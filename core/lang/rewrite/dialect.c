#include "lang/rewrite/rewrite.h"

#include "lang/rewrite/edit.h"

/* ---- Barriers and restrict ---- */

/* A compiler takes restrict to mean that no other thread writes the memory either, and keeps a
 * value across a barrier. NVIDIA's OpenCL also takes a pointer such as `c ? y : y + n` to be apart
 * from y. Neither matters for memory that is only read. */
bool may_be_restrict(const rewriting *work, type pointer, bool has_barrier)
{
    return type_element(*pointer.target).is_const ||
           (!has_barrier && work->language != LANGUAGE_OPENCL_C);
}

/* The kernel's record is made apart from its head, so that it keeps the signature as declared. */
static void record_apart(const unit *source, const symbol *kernel)
{
    token *keyword = kernel->declaration->at, *open = keyword->next;
    if (!token_is(keyword, "TN_KERNEL") || open->code != '(')
        return;
    edit_respell(source, keyword,
                 workspace_format(source->space, "TN_RECORD(kernel, %s TN_KERNEL_HEAD",
                                  edit_spelling(source, open->next, open->partner)));
}

static void order_restrict_buffers(const rewriting *work)
{
    const unit *source = work->source;
    bool any_has_barrier = false;
    for (size_t i = 0; i < source->definition_count; ++i)
        any_has_barrier |= source->definitions[i]->has_barrier;
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        const bool is_in_function = it->function && it->function->kind != SYMBOL_VARIABLE;
        if (it->kind != NODE_RESTRICT ||
            may_be_restrict(work, it->type,
                            is_in_function ? it->function->has_barrier : any_has_barrier))
            continue;
        if (it->function && it->function->kind == SYMBOL_KERNEL)
            record_apart(source, it->function);
        edit_respell(source, it->at, "");
    }
}

/* ---- Reductions ---- */

/* TN_REDUCE folds into its variable, which a later reduction needs as it was. The braces also make
 * it one statement in every dialect. */
static void keep_reduced_variable(const unit *source, const node *reduction, size_t index)
{
    const node *variable = reduction->list->next, *root = variable;
    while (root->kind == NODE_INDEX || root->kind == NODE_MEMBER)
        root = root->left;
    if (root->symbol && root->symbol->last_use <= index) {
        edit_wrap(source, reduction, "{ ", " }");
        return;
    }
    const char *spelt = edit_spelling(source, variable->first, variable->last);
    edit_wrap(source, reduction,
              workspace_format(source->space, "{ TN_TYPE_OF(%s) tn_kept = %s; ", spelt, spelt),
              workspace_format(source->space, " %s = tn_kept; }", spelt));
}

/* ---- Declarations ---- */

static void complete_declaration(const rewriting *work, const node *declaration)
{
    bool is_inline = false, has_linkage = false;
    for (const token *it = declaration->at; declaration->list && it != declaration->list->first;
         it = it->next) {
        is_inline |= it->code == CODE_INLINE;
        has_linkage |= it->code == CODE_STATIC || it->code == CODE_EXTERN || it->code == CODE_FN;
    }
    /* In C, an inline function alone has no code for a call that is not inlined. */
    if (is_inline && !has_linkage && work->language != LANGUAGE_CXX)
        edit_prefix(work->source, declaration->first, "static ");
    /* Only C gives a constant without a value the value zero. */
    for (const node *it = declaration->list; it && work->language != LANGUAGE_C; it = it->next) {
        const symbol *table = it->symbol;
        if (table->is_static && !table->is_defined && !table->is_extern && !table->is_vendors &&
            type_element(table->type).is_const)
            edit_suffix(work->source, it->last, " = {0}");
    }
}

/* ---- OpenCL C ---- */

static bool is_qualifier(const token *it)
{
    return token_has(it, CODE_CONST) || token_has(it, CODE_VOLATILE);
}

/* The type of y[0] has the address space of y. A pointer needs that, and a variable cannot have it.
 * A typedef may be for either. */
static bool must_lose_space(const node *it)
{
    if (it->kind != NODE_TYPEOF || !it->left || !it->left->type.kind ||
        it->left->type.kind == TYPE_ARRAY || it->left->type.space == SPACE_PRIVATE)
        return false;
    const token *before = it->first->previous, *after = it->last->next;
    while (is_qualifier(before))
        before = before->previous;
    while (is_qualifier(after))
        after = after->next;
    return !token_has(before, CODE_TYPEDEF) && !token_has(after, '*') && !token_has(after, '(');
}

static void rewrite_for_opencl_c(const unit *source, const node *it)
{
    static const char *const spaces[] = {
        [SPACE_GLOBAL] = "__global ", [SPACE_LOCAL] = "__local ", [SPACE_CONSTANT] = "__constant "};
    if (it->kind == NODE_CHOICE && type_is_floating(it->condition->type))
        edit_wrap(source, it->condition, "(", ") != 0");
    if (it->kind == NODE_CAST && it->has_flag &&
        type_element(*it->type.target).kind != TYPE_POINTER)
        edit_suffix(source, it->at, spaces[type_element(*it->type.target).space]);
    if (must_lose_space(it)) {
        edit_suffix(source, it->at->next, "((void)0, ");
        edit_prefix(source, it->last, ")");
    }
}

void rewrite_dialect(const rewriting *work)
{
    const unit *source = work->source;
    if (work->has_grid)
        order_restrict_buffers(work);
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        if (it->is_dead)
            continue;
        if (it->kind == NODE_REDUCE)
            keep_reduced_variable(source, it, i);
        else if (it->kind == NODE_DECLARATION)
            complete_declaration(work, it);
        /* Its commas would part the arguments of one of the dialect's macros. */
        else if (it->kind == NODE_COMPOUND_LITERAL && !it->is_in_table)
            edit_wrap(source, it, "(", ")");
        else if (work->language == LANGUAGE_OPENCL_C)
            rewrite_for_opencl_c(source, it);
    }
}
