#include "lang/rewrite/leave.h"

#include "lang/rewrite/edit.h"

/* How to leave some part of a function. Either may be null. */
typedef struct exits {
    const char *at_once;   /* a statement, for an assertion that has just failed here */
    const char *if_failed; /* one that first asks whether any has */
} exits;

typedef struct leaving {
    const unit *source;
    const symbol *function;
    bool has_met_loop; /* of the dialect's */
    unsigned label_count;
} leaving;

static void walk(leaving *self, const node *it, exits out);

/* Its last token. An expression's node ends before the semicolon. */
static token *end_of(const node *statement)
{
    return statement->kind <= NODE_OPAQUE ? statement->last->next : statement->last;
}

/* A pragma stays with its statement. */
static void insert_before(const leaving *self, const node *statement, const char *spelling)
{
    token *first = statement->first;
    while (first->previous->code == CODE_PRAGMA_END) {
        do
            first = first->previous;
        while (first->code != CODE_PRAGMA);
    }
    edit_insert(self->source, first, spelling);
}

static bool may_fail(const node *it)
{
    return node_calls(it, BUILTIN_ASSERT) ||
           (it->kind == NODE_CALL && it->symbol && it->symbol->may_fail);
}

/* Whether a part of a statement may fail. Null is allowed. It also marks the calls that give a
 * value, for the backends that can leave in the middle of an expression. */
static bool watch(const leaving *self, const node *it, exits out)
{
    bool fails = false;
    for (; it && it->height < NODE_MAX_WALKED_HEIGHT; it = it->left) {
        if (may_fail(it) && out.if_failed && it->symbol && it->type.kind != TYPE_VOID) {
            edit_prefix(self->source, it->left->first,
                        workspace_format(self->source->space, "TN_CHECKED_(%s, ", out.if_failed));
            edit_suffix(self->source, it->left->last->next->partner, ")");
        }
        fails |= may_fail(it);
        if (it->kind == NODE_SIZEOF)
            break;
        fails |= watch(self, it->right, out);
        fails |= watch(self, it->condition, out);
        for (const node *each = it->list; each; each = each->next)
            fails |= watch(self, each, out);
    }
    return fails;
}

/* The statement under an `if` or a loop gets braces, since more may be added after it. */
static void walk_inner(leaving *self, const node *it, exits out, bool head_may_fail)
{
    insert_before(self, it,
                  head_may_fail && out.if_failed
                      ? workspace_format(self->source->space, "{ %s;", out.if_failed)
                      : "{");
    walk(self, it, out);
    edit_suffix(self->source, end_of(it), " }");
}

/* A group is left only by its own assertion, which all of its threads fail together. */
static void walk_dialect_loop(leaving *self, const node *loop)
{
    workspace *space = self->source->space;
    const char *label = workspace_format(space, "tn_leave_%u_", ++self->label_count);
    const char *jump = workspace_format(space, "goto %s", label);
    const exits out = {
        jump, node_is_visit(loop) ? workspace_format(space, "if (TN_HAS_FAILED_) %s", jump) : NULL};
    self->has_met_loop = true;
    /* A jump that is never taken still keeps a compiler from warning of an unused label. */
    insert_before(self, loop->body,
                  workspace_format(space, "{ %s%s; {", out.if_failed ? out.if_failed : "if (0) ",
                                   out.if_failed ? "" : jump));
    walk(self, loop->body, out);
    edit_suffix(self->source, end_of(loop->body), workspace_format(space, " } %s:; }", label));
}

static bool walk_if(leaving *self, const node *it, exits out)
{
    bool fails = false;
    for (; it && it->kind == NODE_IF; it = it->right) {
        fails |= watch(self, it->condition, out);
        walk_inner(self, it->left, out, fails);
    }
    if (it)
        walk_inner(self, it, out, fails);
    return fails;
}

static bool walk_loop(leaving *self, const node *it, exits out)
{
    /* In a kernel, a later round may follow one of the dialect's loops. */
    if (self->function->kind == SYMBOL_KERNEL && !it->inside)
        out = (exits){0};
    bool fails = watch(self, it->left, out);
    fails |= watch(self, it->condition, out);
    fails |= watch(self, it->right, out);
    walk_inner(self, it->body, out, fails);
    return fails;
}

/* Gives whether the statement may fail and still reach its end. */
static bool walk_parts(leaving *self, const node *it, exits out)
{
    switch (it->kind) {
    case NODE_BLOCK:
        for (const node *each = it->list; each; each = each->next)
            walk(self, each, out);
        return false;
    case NODE_IF:
        return walk_if(self, it, out);
    case NODE_LOOP:
        return walk_loop(self, it, out);
    case NODE_SWITCH:
        walk_inner(self, it->body, out, false);
        return watch(self, it->condition, out);
    case NODE_PARALLEL:
    case NODE_REDUCE:
        walk_dialect_loop(self, it);
        return false;
    default:
        return watch(self, it, out) && it->kind != NODE_JUMP;
    }
}

static void walk(leaving *self, const node *it, exits out)
{
    const unit *source = self->source;
    if (self->has_met_loop && !it->inside)
        out = (exits){0};
    const bool is_assertion = node_calls(it, BUILTIN_ASSERT) && !it->is_parenthesised;
    const bool fails = is_assertion ? watch(self, it->list, out) : walk_parts(self, it, out);
    if (is_assertion && out.at_once) {
        edit_respell(source, it->at, "if ");
        edit_prefix(source, end_of(it), workspace_format(source->space, " %s", out.at_once));
    }
    if (fails && out.if_failed)
        edit_suffix(source, end_of(it), workspace_format(source->space, " %s;", out.if_failed));
}

/* Declares tn_none, which the helper gives after a failure. Its type is that of a call of itself.
 */
static void declare_result(const unit *source, const symbol *helper, const char *value)
{
    text *to = workspace_text(source->space);
    text_add(to, " typedef TN_TYPE_OF(%s(", helper->at->word->text);
    for (size_t i = 0; i < helper->parameter_count; ++i)
        text_add(to, "%s, ",
                 helper->parameters[i]->at ? helper->parameters[i]->at->word->text : "0");
    text_add(to, "tn_messages_, 0)) tn_given; __attribute__((unused)) tn_given tn_none = %s;",
             value);
    edit_suffix(source, helper->body->first, text_string(to));
}

static exits prepare_helper(const unit *source, const symbol *helper)
{
    const type result = *helper->type.target;
    const bool is_pointer = result.kind == TYPE_POINTER;
    if (helper->needs_group || (is_pointer && type_element(*result.target).space != SPACE_GLOBAL))
        return (exits){0};
    if (result.kind != TYPE_VOID)
        declare_result(source, helper, is_pointer ? "(tn_given)TN_SPARE_MEMORY_" : "TN_ZERO_");
    const char *statement = result.kind == TYPE_VOID ? "return" : "return tn_none";
    /* Threads see another's failure at different times, so it may end only a visit. */
    return (exits){statement,
                   workspace_format(source->space,
                                    "if (tn_role_ == TN_VISITS_ALONE_ && TN_HAS_FAILED_) %s",
                                    statement)};
}

/* Whether its loops over groups, or its reductions, give a kernel barriers. */
static bool has_barriers(const unit *source, const symbol *kernel)
{
    for (size_t i = kernel->first_node; i < kernel->end_node; ++i) {
        const node *it = source->nodes[i];
        if (it->kind == NODE_REDUCE || node_calls(it, BUILTIN_REDUCE) ||
            (it->kind == NODE_PARALLEL && it->sign == CODE_TN_GROUPS))
            return true;
    }
    return false;
}

void leave_on_failure(const rewriting *work, const symbol *function)
{
    const unit *source = work->source;
    exits out = {0};
    if (function->kind != SYMBOL_KERNEL)
        out = prepare_helper(source, function);
    /* PoCL miscompiles a kernel that may return before a barrier, even if every thread does. */
    else if (work->language != LANGUAGE_OPENCL_C || !has_barriers(source, function))
        out.at_once = "return";
    walk(&(leaving){.source = source, .function = function}, function->body, out);
}
