#include "lang/rewrite/jumps.h"

#include "lang/rewrite/edit.h"

static bool is_used_after(const node *declaration, const node *label)
{
    for (const token *it = declaration->at; it != declaration->last; it = it->next) {
        if (it->code == CODE_NAME && it->symbol && it->symbol->declaration == declaration &&
            (int64_t)it->symbol->last_use >= label->value)
            return true;
    }
    return false;
}

static bool has_automatic_value(const node *declarator)
{
    return declarator->left && !declarator->symbol->is_static;
}

/* The const that is the variable's own stands before its name, with no star between them. */
static void drop_const(const unit *source, const node *declaration, const node *declarator)
{
    const bool is_pointer = declarator->symbol->type.kind == TYPE_POINTER;
    token *it = is_pointer ? declarator->at : declaration->list->first;
    for (; it != declaration->first->previous && !(is_pointer && it->code == '*');
         it = it->previous) {
        if (it->code == CODE_CONST)
            edit_respell(source, it, "");
    }
}

/* `int a = 1, b = a;` becomes `int a, b; a = 1; b = a;`. */
static void split(const unit *source, const node *declaration)
{
    for (const node *it = declaration->list; it; it = it->next) {
        if (has_automatic_value(it) && it->symbol->type.kind == TYPE_ARRAY) {
            workspace_warn(
                source->space, token_location(it->at),
                "a jump passes the initialiser of \"%s\", which a compiler of C++ refuses: "
                "declare it before the goto or the switch",
                it->symbol->name->text);
            return;
        }
    }
    token *end = edit_insert(source, declaration->last, "");
    token *const semicolon = edit_insert(source, end, ";");
    for (const node *it = declaration->list; it; it = it->next) {
        if (!has_automatic_value(it))
            continue;
        token *equals = it->at;
        while (equals->code != '=')
            equals = equals->next;
        drop_const(source, declaration, it);
        edit_prefix(source, equals,
                    workspace_format(source->space, "%s%s ", semicolon->next == end ? "" : "; ",
                                     it->at->word->text));
        edit_move(equals, it->left->last, end);
    }
}

static bool is_passed(const node *it, const node *label)
{
    return it->kind == NODE_DECLARATION && it->list && it->value >= label->first_jump;
}

/* Deals with the statements from `start` up to the label. */
static void allow_jump(const unit *source, const node *start, const node *label)
{
    const node *last_used = NULL, *first_unused = NULL;
    for (const node *it = start; it != label; it = it->next)
        last_used = is_passed(it, label) && is_used_after(it, label) ? it : last_used;
    for (const node *it = start; it != label && !first_unused; it = it->next) {
        if (is_passed(it, label) && last_used)
            split(source, it);
        else if (is_passed(it, label))
            first_unused = it;
        last_used = it == last_used ? NULL : last_used;
    }
    if (first_unused) {
        edit_prefix(source, first_unused->first, "{ ");
        edit_prefix(source, label->first, "} ");
    }
}

void jumps_allow(const unit *source, const node *block)
{
    const node *start = block->list;
    for (const node *it = block->list; it; it = it->next) {
        if (it->kind == NODE_LABEL && it->has_flag) {
            allow_jump(source, start, it);
            start = it->next;
        }
    }
}
