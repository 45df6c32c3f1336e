/* Words: each distinct spelling of a token, stored once. Two tokens are spelt alike if they have
 * the same word, and what a name stands for hangs on its word, so that no later step searches. */
#ifndef CORE_LANG_TOKEN_WORD_H
#define CORE_LANG_TOKEN_WORD_H

#include "lang/token/workspace.h"

/* What a token is to the parser. A punctuator of one character has that character as its code. */
typedef enum code {
    CODE_END,
    CODE_NAME,
    CODE_NUMBER,
    CODE_CHARACTER,
    CODE_STRING,
    CODE_STRAY,
    CODE_DIRECTIVES,   /* whole lines for the vendor's preprocessor */
    CODE_PRAGMA,       /* the tokens of a pragma follow, up to CODE_PRAGMA_END */
    CODE_PRAGMA_END,   /* a pragma's closing mark, which has no spelling */
    CODE_PLACEMARKER,  /* an empty argument beside ## */
    CODE_PARAMETER,    /* in a macro's body; the token's column is the parameter's index */
    CODE_END_OF_MACRO, /* where a macro's replacement ends */

    CODE_ARROW = 128,
    CODE_INCREMENT,
    CODE_DECREMENT,
    CODE_LEFT_SHIFT,
    CODE_RIGHT_SHIFT,
    CODE_AT_MOST,
    CODE_AT_LEAST,
    CODE_EQUAL,
    CODE_UNEQUAL,
    CODE_AND,
    CODE_OR,
    CODE_COMPOUND_ASSIGNMENT,
    CODE_ELLIPSIS,
    CODE_PASTE,

    /* Keywords. Those from here to CODE_LAST_SPECIFIER can begin a declaration. */
    CODE_FIRST_KEYWORD,
    CODE_VOID = CODE_FIRST_KEYWORD,
    CODE_BOOL,
    CODE_CHAR,
    CODE_SHORT,
    CODE_INT,
    CODE_LONG,
    CODE_FLOAT,
    CODE_DOUBLE,
    CODE_SIGNED,
    CODE_UNSIGNED,
    CODE_VENDOR_TYPE,
    CODE_EXCLUDED, /* a part of C that kernels lack, such as _Atomic */
    CODE_STRUCT,
    CODE_UNION,
    CODE_ENUM,
    CODE_TYPEOF,
    CODE_AUTO_TYPE,
    CODE_RESULT,
    CODE_CONST,
    CODE_VOLATILE,
    CODE_RESTRICT,
    CODE_GLOBAL,
    CODE_LOCAL,
    CODE_CONSTANT,
    CODE_SHARED,
    CODE_TYPEDEF,
    CODE_EXTERN,
    CODE_STATIC,
    CODE_AUTOMATIC, /* auto, register and TN_PER_ITEM */
    CODE_INLINE,
    CODE_NORETURN,
    CODE_FN,
    CODE_OPENCL_KERNEL,
    CODE_RECORD_STORAGE,
    CODE_ALIGNAS,
    CODE_ATTRIBUTE,
    CODE_LAST_SPECIFIER = CODE_ATTRIBUTE,

    CODE_IF,
    CODE_ELSE,
    CODE_SWITCH,
    CODE_CASE,
    CODE_DEFAULT,
    CODE_WHILE,
    CODE_DO,
    CODE_FOR,
    CODE_BREAK,
    CODE_CONTINUE,
    CODE_RETURN,
    CODE_GOTO,
    CODE_SIZEOF,
    CODE_ALIGNOF,
    CODE_OFFSETOF,
    CODE_GENERIC,
    CODE_STATIC_ASSERT,
    CODE_IGNORED, /* a word that changes no meaning, such as __extension__ */
    CODE_KERNEL,
    CODE_TN_STRUCT,
    CODE_TN_FOR, /* these three in all their forms */
    CODE_TN_GROUPS,
    CODE_TN_ITEMS,
    CODE_TN_REDUCE,
    CODE_FROM_REAL
} code;

typedef struct word {
    struct word *next; /* in its bucket */
    const char *text;
    uint32_t length, hash;
    uint8_t code;

    /* For the preprocessor. */
    bool source_decides;  /* the source has defined or undefined this name */
    bool vendor_may_have; /* the vendor's preprocessor may take it for a macro */
    bool is_changed;      /* the vendor has not been told of its latest definition */
    uint16_t parameter;   /* while a macro is defined: which parameter this is, from 1 */
    struct macro *macro;
    struct header *header; /* if this word identifies a file */

    /* For the parser, and those after it. */
    struct symbol *symbol, *tag; /* the innermost declarations */
    const struct node *label;    /* the latest of this name, or a goto that still awaits it */
    struct member *members;      /* of any struct, that have this name */
    const struct builtin *builtin;
    bool was_looked_up; /* `builtin` is known */
    bool is_declared, is_declared_in_file;
    bool is_reserved; /* by the vendor's compiler */
    bool is_listed;   /* a mark for whichever step runs, such as "already dealt with" */
} word;

word *word_of(workspace *space, span spelling);
word *word_of_string(workspace *space, const char *spelling);

bool word_is(const word *it, const char *spelling);
bool word_begins_with(const word *it, const char *prefix);

/* Whether it is among `names`, which blanks separate. One that ends in "*" matches as a prefix. */
bool word_is_among(const word *it, const char *names);

/* How tightly a binary operator binds, from 1 for || upwards. 0 for any other token. */
int code_precedence(unsigned it);

static inline bool code_is_shift(unsigned it)
{
    return it == CODE_LEFT_SHIFT || it == CODE_RIGHT_SHIFT;
}

/* Whether it is a comparison, && or ||. */
static inline bool code_gives_truth(unsigned it)
{
    return it == '<' || it == '>' || (it >= CODE_AT_MOST && it <= CODE_OR);
}

#endif
