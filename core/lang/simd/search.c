#include "lang/simd/search.h"

#include "lang/rewrite/edit.h"

enum {
    MAX_DEPTH = 256
};

static bool search(const node *it, const node *holder, search_test *test, const void *context,
                   unsigned depth)
{
    if (!it)
        return false;
    const finding found = depth < MAX_DEPTH ? test(it, holder, context) : SEARCH_FOUND;
    if (found != SEARCH_ON)
        return found == SEARCH_FOUND;
    const node *const parts[] = {it->left, it->condition, it->right, it->body};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i) {
        if (search(parts[i], it, test, context, depth + 1))
            return true;
    }
    for (const node *each = it->list; each; each = each->next) {
        if (search(each, it, test, context, depth + 1))
            return true;
    }
    return false;
}

bool search_tree(const node *top, search_test *test, const void *context)
{
    return search(top, NULL, test, context, 0);
}

bool search_tokens(const token *first, const token *last, const symbol *variable)
{
    for (const token *it = first; it != last->next; it = it->next) {
        if (it->code == CODE_NAME && !it->is_member && it->symbol == variable)
            return true;
    }
    return false;
}

static bool selects_part(const node *it)
{
    return (it->kind == NODE_MEMBER && it->sign == '.') ||
           (it->kind == NODE_INDEX && it->left->type.kind == TYPE_ARRAY);
}

symbol *variable_under(const node *lvalue)
{
    while (selects_part(lvalue))
        lvalue = lvalue->left;
    return lvalue->kind == NODE_NAME ? lvalue->symbol : NULL;
}

symbol *variable_pointed_at(const node *it, const node *holder)
{
    if (it->kind == NODE_UNARY && it->sign == '&')
        return variable_under(it->left);
    const bool is_used_in_place =
        holder && holder->left == it && (holder->kind == NODE_INDEX || holder->kind == NODE_SIZEOF);
    return it->type.kind == TYPE_ARRAY && !is_used_in_place ? variable_under(it) : NULL;
}

bool variable_is_mutable(const symbol *it)
{
    return it && it->kind == SYMBOL_VARIABLE && !it->is_shared && !it->is_static &&
           !type_element(it->type).is_const;
}

token *statement_end(const node *statement)
{
    token *last = statement->last;
    while (statement->kind <= NODE_OPAQUE && last->code != ';')
        last = last->next;
    return last;
}

const char *statement_copy(const unit *source, const node *statement)
{
    const char *copy = edit_spelling(source, statement->first, statement_end(statement));
    const node *it = statement->kind == NODE_DECLARATION ? statement->list : NULL;
    for (; it; it = it->next)
        copy = workspace_format(source->space, "%s (void)%s;", copy, it->at->word->text);
    return copy;
}

bool is_arithmetic(const node *call)
{
    for (const node *given = call->list; given; given = given->next) {
        if (type_of_value(given->type).kind == TYPE_POINTER)
            return false;
    }
    const builtin_kind kind = call->builtin->kind;
    return kind == BUILTIN_MATHS || kind == BUILTIN_ABS || kind == BUILTIN_LONG_ABS ||
           kind == BUILTIN_GENERIC || kind == BUILTIN_REAL_PART || kind == BUILTIN_FIXED;
}

bool is_visit_loop(const node *it)
{
    return it->kind == NODE_PARALLEL && it->sign != CODE_TN_GROUPS;
}
