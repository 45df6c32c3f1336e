#include "lang/rewrite/hoist.h"

#include "lang/rewrite/edit.h"

enum {
    MAX_CHAIN = 64 /* of declarations that need each other */
};

static symbol *symbol_of(const token *it)
{
    return it->code == CODE_NAME && !it->is_member ? it->symbol : NULL;
}

static bool can_move(const symbol *it)
{
    const bool is_constant = it->is_static || (it->is_fixed && !type_is_aggregate(it->type));
    return it->declaration && it->declaration->kind == NODE_DECLARATION &&
           !it->declaration->is_nested && !it->is_parameter &&
           (it->kind >= SYMBOL_TYPE || is_constant);
}

static void move(hoisting *work, node *declaration, token *before, unsigned scope, unsigned chain)
{
    const unit *source = work->source;
    const token *const end = declaration->last->next;
    for (const token *it = declaration->first; it != end; it = it->next) {
        symbol *named = symbol_of(it);
        if (!named || named->scope <= scope)
            continue;
        if (named->declaration == declaration) {
            named->scope = scope;
            named->new_name =
                word_of_string(source->space, workspace_format(source->space, "tn_moved_%u_%s",
                                                               ++work->count, it->word->text));
        } else if (can_move(named) && chain < MAX_CHAIN) {
            move(work, named->declaration, before, scope, chain + 1);
        }
    }
    edit_insert(source, declaration->first, ";");
    edit_move(declaration->first, declaration->last, before);
    if (scope == 0) {
        work->moved =
            workspace_grow(source->space, work->moved, work->moved_count, sizeof *work->moved);
        work->moved[work->moved_count++] = declaration;
    }
}

void hoist(hoisting *work, node *declaration, token *before, unsigned scope)
{
    move(work, declaration, before, scope, 0);
}

void hoist_rename(const hoisting *work)
{
    for (token *it = work->source->tokens.first; it; it = it->next) {
        if (symbol_of(it) && it->symbol->new_name)
            it->word = it->symbol->new_name;
    }
}
