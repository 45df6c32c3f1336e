/* The tokens of a source, in lists. The preprocessor makes the list, the parser reads it, the
 * rewrites change it in place, and writer.h turns it into text again. */
#ifndef CORE_LANG_TOKEN_TOKEN_H
#define CORE_LANG_TOKEN_TOKEN_H

#include "lang/token/word.h"

typedef struct token {
    struct token *next, *previous;
    word *word;
    union {
        struct symbol *symbol; /* what a name stands for, if it was declared */
        struct token *partner; /* the other of a pair of brackets */
        struct macro *ends;    /* for CODE_END_OF_MACRO */
    };
    const char *file; /* as in a location */
    uint32_t line;
    uint16_t column;      /* from 0; also 0 if a macro's body holds the token */
    uint8_t code;         /* its word's at first, and kept when a rewrite changes the spelling */
    bool spaced : 1;      /* a blank precedes it */
    bool is_painted : 1;  /* it names a macro inside that macro's own expansion, so it stays */
    bool is_specific : 1; /* it stands under a condition on which backend this is */
    bool is_member : 1;   /* it names a member or a label, which ordinary names do not hide */
} token;

/* All zero is empty. */
typedef struct token_list {
    token *first, *last;
} token_list;

static inline location token_location(const token *it)
{
    return (location){it->file, it->line};
}

/* Whether the preprocessor takes it for a name, as it does keywords. Null is allowed. */
static inline bool token_is_identifier(const token *it)
{
    return it && (it->code == CODE_NAME || it->code >= CODE_FIRST_KEYWORD);
}

/* Null is allowed in both. */
static inline bool token_has(const token *it, unsigned wanted)
{
    return it && it->code == wanted;
}

bool token_is(const token *it, const char *spelling);

/* A token that is in no list, and stands where `model` does. */
token *token_make(workspace *space, word *spelling, const token *model);

/* `line` has no comments. */
token_list tokens_read(workspace *space, const char *line, location at);

/* Links the token itself, or a copy, which is given. */
void tokens_link(token_list *to, token *it);
token *tokens_add(workspace *space, token_list *to, const token *it);

/* Appends the spellings from `first` up to `end`, which may be null. If `quoted`, that makes a
 * string literal, as the operator # does. */
void tokens_spell(text *to, const token *first, const token *end, bool quoted);

/* Sets each bracket's partner. Gives the first bracket that has none, or null. */
token *tokens_pair_brackets(token *first);

#endif
