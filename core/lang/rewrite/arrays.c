/* What a dialect that checks bounds needs, and no compiler tells it: where private arrays lie, and
 * which pointer a subscript starts from. <tenon/kernel.h> describes its macros. */
#include "lang/rewrite/rewrite.h"

#include "lang/rewrite/edit.h"

/* ---- Declarations ---- */

/* Whether it is a private variable that a pointer can reach: an array, a struct, or one that is
 * marked because its address is taken. */
static bool needs_bounds(const symbol *it)
{
    if (!it || it->kind != SYMBOL_VARIABLE || it->is_static || it->is_shared || it->is_extern)
        return false;
    const bool is_complex = it->type.kind == TYPE_RECORD && it->type.record->is_complex;
    return it->is_marked || (type_is_aggregate(it->type) && !is_complex);
}

static bool has_token(const node *declaration, int code)
{
    for (const token *it = declaration->first; it != declaration->last; it = it->next) {
        if (it->code == code)
            return true;
    }
    return false;
}

/* Declares an unused array on each side of a private one. They hold pointers, since any specifiers
 * can declare those. */
static void add_gaps(const unit *source, const node *declaration, const node *array)
{
    const char *name = array->at->word->text;
    workspace *space = source->space;
    edit_wrap(source, array, workspace_format(space, " *tn_gap_before_%s[8], ", name),
              workspace_format(space, ", *tn_gap_after_%s[8]", name));
    edit_suffix(source, declaration->last,
                workspace_format(space,
                                 " TN_PRIVATE_GAP(tn_gap_before_%s, %s);"
                                 " TN_PRIVATE_GAP(tn_gap_after_%s, %s);",
                                 name, name, name, name));
}

static void announce_variables(const unit *source, const node *declaration)
{
    /* A register has no address. */
    if (has_token(declaration, CODE_AUTOMATIC))
        return;
    /* What suits the array's own type may not suit a gap's. */
    const bool takes_gaps =
        !has_token(declaration, CODE_ALIGNAS) && !has_token(declaration, CODE_ATTRIBUTE);
    for (const node *it = declaration->list; it; it = it->next) {
        if (it->kind != NODE_DECLARATOR || !needs_bounds(it->symbol))
            continue;
        edit_suffix(source, declaration->last,
                    workspace_format(source->space, " TN_PRIVATE_OBJECT(%s, \"%s\");",
                                     it->at->word->text, it->symbol->name->text));
        if (takes_gaps && it->symbol->type.kind == TYPE_ARRAY)
            add_gaps(source, declaration, it);
    }
}

/* ---- Subscripts ---- */

/* Whether it can be evaluated twice: a variable, or a member of one. */
static bool is_plain(const node *it)
{
    while (it->kind == NODE_MEMBER)
        it = it->left;
    return it->kind == NODE_NAME && it->symbol;
}

static bool points_to_arrays(const node *it)
{
    const type pointer = type_of_value(it->type);
    if (pointer.kind != TYPE_POINTER)
        return false;
    const address_space space = type_element(*pointer.target).space;
    return space == SPACE_PRIVATE || space == SPACE_LOCAL || space == SPACE_CONSTANT;
}

/* The offset is all that stands after the token `sign`, up to `last`. */
static void check_offset(const unit *source, const node *pointer, token *sign, token *last)
{
    if (!is_plain(pointer) || !points_to_arrays(pointer))
        return;
    edit_suffix(source, sign,
                workspace_format(source->space, "TN_SUBSCRIPT(%s, (",
                                 edit_spelling(source, pointer->first, pointer->last)));
    edit_suffix(source, last, "))");
}

/* Notes that only the address of an expression is taken, which may lie one past an array's end. */
static void note_address(node *it)
{
    while (it->kind == NODE_MEMBER && it->at->previous->code == '.')
        it = it->left;
    if (it->kind == NODE_INDEX || (it->kind == NODE_UNARY && it->sign == '*'))
        it->has_flag = true;
    else if (it->kind == NODE_NAME && it->symbol && it->symbol->kind == SYMBOL_VARIABLE)
        it->symbol->is_marked = true;
}

/* The compiler checks an array's own subscript. A row, as in m[j], is only an address until it is
 * subscripted in turn. */
static void check_subscript(const unit *source, const node *it)
{
    const bool is_row = it->left->kind == NODE_INDEX && it->left->type.kind == TYPE_ARRAY;
    const node *subscript = is_row ? it->left : it;
    if (subscript->left->type.kind == TYPE_POINTER && (is_row || it->type.kind != TYPE_ARRAY))
        check_offset(source, subscript->left, subscript->at, subscript->at->partner->previous);
}

static void check_access(const unit *source, const node *it)
{
    const node *sum = it->left;
    if (it->kind == NODE_INDEX)
        check_subscript(source, it);
    else if (it->kind == NODE_UNARY && it->sign == '*' && it->type.kind != TYPE_ARRAY &&
             sum->kind == NODE_BINARY && sum->sign == '+')
        check_offset(source, sum->left, sum->at, sum->right->last);
}

void rewrite_array_checks(const rewriting *work, bool announces_in_helpers)
{
    const unit *source = work->source;
    for (size_t i = 0; i < source->node_count; ++i) {
        if (source->nodes[i]->kind == NODE_UNARY && source->nodes[i]->sign == '&')
            note_address(source->nodes[i]->left);
    }
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        if (it->is_dead || it->is_in_table || !it->function ||
            it->function->kind == SYMBOL_VARIABLE)
            continue;
        if (it->kind != NODE_DECLARATION) {
            if (!it->has_flag)
                check_access(source, it);
        } else if (!it->is_nested && it->last->code == ';' &&
                   (announces_in_helpers || it->function->kind == SYMBOL_KERNEL)) {
            announce_variables(source, it);
        }
    }
}
