/* The file's scope. */
#include "lang/parser/grammar.h"

static void declare_type(parser *self, const char *name, type of)
{
    token named = {.word = word_of_string(self->space, name)};
    scope_declare(self, &named, SYMBOL_TYPE, of)->at = NULL;
    named.word->is_declared = named.word->is_declared_in_file = false;
}

static void declare_complex(parser *self, const char *name, type_kind part)
{
    record *parts = WORKSPACE_NEW(self->space, record);
    parts->is_complex = true;
    record_add(self->space, parts, word_of_string(self->space, "re"), type_of_kind(part));
    record_add(self->space, parts, word_of_string(self->space, "im"), type_of_kind(part));
    declare_type(self, name, (type){.kind = TYPE_RECORD, .record = parts});
}

static void declare_dialect_types(parser *self)
{
    for (int i = 0; i < 8; ++i) {
        const char *name = workspace_format(self->space, "%sint%d_t", i % 2 ? "u" : "", 8 << i / 2);
        declare_type(self, name, type_of_kind(TYPE_SIGNED_CHAR + i));
    }
    declare_complex(self, "tn_c64", TYPE_FLOAT);
    declare_complex(self, "tn_c128", TYPE_DOUBLE);
}

/* A shared header wraps its declarations in `extern "C" { ... }` for a compiler of C++. */
static bool skip_linkage(parser *self)
{
    token *language = parser_after(self->next);
    if (!parser_sees(self, CODE_EXTERN) || language->code != CODE_STRING ||
        parser_after(language)->code != '{')
        return parser_accept(self, '}');
    while (parser_take(self)->code != '{')
        continue;
    return true;
}

unit *parse_again(const unit *earlier, bool has_fp64)
{
    for (token *it = earlier->tokens.first; it; it = it->next) {
        word *spelt = it->word;
        spelt->symbol = spelt->tag = NULL;
        spelt->label = NULL;
        spelt->members = NULL;
        spelt->is_declared = spelt->is_declared_in_file = false;
        it->is_member = false;
        if (it->code == CODE_STRAY || it->code == CODE_TYPEOF)
            it->code = spelt->code;
        if (it->code == CODE_NAME)
            it->symbol = NULL;
    }
    tokens_pair_brackets(earlier->tokens.first);
    return parse(earlier->space, earlier->tokens, has_fp64);
}

unit *parse(workspace *space, token_list tokens, bool has_fp64)
{
    unit *made = WORKSPACE_NEW(space, unit);
    *made = (unit){.space = space, .tokens = tokens};
    parser self = {.space = space,
                   .unit = made,
                   .next = parser_after(&(token){.next = tokens.first}),
                   .has_fp64 = has_fp64};
    declare_dialect_types(&self);
    for (node **end = &made->declarations; !parser_sees(&self, CODE_END);) {
        if (skip_linkage(&self))
            continue;
        *end = parser_attempt(&self, read_declaration);
        end = &(*end)->next;
    }
    return made;
}
