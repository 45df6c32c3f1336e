#include "lang/token/word.h"

#include <string.h>

enum {
    FIRST_BUCKETS = 1024
};

/* Spellings, with blanks between them, by code. */
static const char *const spellings[] = {
    ['['] = "<:",
    [']'] = ":>",
    ['{'] = "<%",
    ['}'] = "%>",
    ['#'] = "%:",
    [CODE_ARROW] = "->",
    [CODE_INCREMENT] = "++",
    [CODE_DECREMENT] = "--",
    [CODE_LEFT_SHIFT] = "<<",
    [CODE_RIGHT_SHIFT] = ">>",
    [CODE_AT_MOST] = "<=",
    [CODE_AT_LEAST] = ">=",
    [CODE_EQUAL] = "==",
    [CODE_UNEQUAL] = "!=",
    [CODE_AND] = "&&",
    [CODE_OR] = "||",
    [CODE_COMPOUND_ASSIGNMENT] = "*= /= %= += -= &= ^= |= <<= >>=",
    [CODE_ELLIPSIS] = "...",
    [CODE_PASTE] = "## %:%:",
    [CODE_VOID] = "void",
    [CODE_BOOL] = "_Bool",
    [CODE_CHAR] = "char",
    [CODE_SHORT] = "short",
    [CODE_INT] = "int",
    [CODE_LONG] = "long",
    [CODE_FLOAT] = "float",
    [CODE_DOUBLE] = "double",
    [CODE_SIGNED] = "signed __signed__",
    [CODE_UNSIGNED] = "unsigned",
    [CODE_VENDOR_TYPE] = "__int128",
    [CODE_EXCLUDED] = "_Complex _Imaginary _Atomic _Thread_local",
    [CODE_STRUCT] = "struct",
    [CODE_UNION] = "union",
    [CODE_ENUM] = "enum",
    [CODE_TYPEOF] = "__typeof__ __typeof TN_TYPE_OF",
    [CODE_AUTO_TYPE] = "__auto_type",
    [CODE_RESULT] = "TN_RESULT",
    [CODE_CONST] = "const __const __const__",
    [CODE_VOLATILE] = "volatile __volatile__",
    [CODE_RESTRICT] = "restrict __restrict __restrict__ TN_RESTRICT",
    [CODE_GLOBAL] = "TN_GLOBAL __global",
    [CODE_LOCAL] = "TN_LOCAL __local",
    [CODE_CONSTANT] = "TN_CONSTANT __constant",
    [CODE_SHARED] = "TN_SHARED",
    [CODE_TYPEDEF] = "typedef",
    [CODE_EXTERN] = "extern",
    [CODE_STATIC] = "static",
    [CODE_AUTOMATIC] = "auto register TN_PER_ITEM",
    [CODE_INLINE] = "inline __inline __inline__",
    [CODE_NORETURN] = "_Noreturn",
    [CODE_FN] = "TN_FN TN_OVERLOADED",
    [CODE_OPENCL_KERNEL] = "__kernel",
    [CODE_RECORD_STORAGE] = "TN_RECORD_STORAGE",
    [CODE_ALIGNAS] = "_Alignas",
    [CODE_ATTRIBUTE] = "__attribute__ __attribute",
    [CODE_IF] = "if",
    [CODE_ELSE] = "else",
    [CODE_SWITCH] = "switch",
    [CODE_CASE] = "case",
    [CODE_DEFAULT] = "default",
    [CODE_WHILE] = "while",
    [CODE_DO] = "do",
    [CODE_FOR] = "for",
    [CODE_BREAK] = "break",
    [CODE_CONTINUE] = "continue",
    [CODE_RETURN] = "return",
    [CODE_GOTO] = "goto",
    [CODE_SIZEOF] = "sizeof",
    [CODE_ALIGNOF] = "_Alignof __alignof__",
    [CODE_OFFSETOF] = "__builtin_offsetof",
    [CODE_GENERIC] = "_Generic",
    [CODE_STATIC_ASSERT] = "_Static_assert TN_STATIC_ASSERT",
    [CODE_IGNORED] = "__extension__ TN_NO_UNROLL",
    [CODE_KERNEL] = "TN_KERNEL",
    [CODE_TN_STRUCT] = "TN_STRUCT",
    [CODE_TN_FOR] = "TN_FOR TN_FOR_2D TN_FOR_3D TN_FOR_SIMD",
    [CODE_TN_GROUPS] = "TN_GROUPS TN_GROUPS_2D TN_GROUPS_3D",
    [CODE_TN_ITEMS] = "TN_ITEMS TN_ITEMS_2D TN_ITEMS_3D TN_ITEMS_SIMD",
    [CODE_TN_REDUCE] = "TN_REDUCE",
    [CODE_FROM_REAL] = "tn_from_real",
};

/* Moves past the next run of characters other than blanks, and gives it. */
static span take_listed(const char **list)
{
    *list += strspn(*list, " ");
    const span first = {*list, strcspn(*list, " ")};
    *list += first.length;
    return first;
}

static void resize_table(workspace *space, size_t count)
{
    word **buckets = workspace_allocate(space, count * sizeof *buckets);
    for (size_t i = 0; i < space->bucket_count; ++i) {
        for (word *it = space->buckets[i], *next; it; it = next) {
            next = it->next;
            it->next = buckets[it->hash & (count - 1)];
            buckets[it->hash & (count - 1)] = it;
        }
    }
    space->buckets = buckets;
    space->bucket_count = count;
}

static void begin_table(workspace *space)
{
    resize_table(space, FIRST_BUCKETS);
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; ++i) {
        for (const char *list = spellings[i]; list && *list;)
            word_of(space, take_listed(&list))->code = (uint8_t)i;
    }
}

static uint8_t code_of(span spelling)
{
    static const uint8_t by_kind[] = {[TOKEN_NAME] = CODE_NAME,
                                      [TOKEN_NUMBER] = CODE_NUMBER,
                                      [TOKEN_CHARACTER] = CODE_CHARACTER,
                                      [TOKEN_STRING] = CODE_STRING};
    token_kind kind;
    if (spelling.length == 0 || token_measure(spelling, &kind) < spelling.length)
        return CODE_STRAY;
    if (kind != TOKEN_PUNCTUATOR)
        return by_kind[kind];
    return spelling.length == 1 && *spelling.start > ' ' ? (uint8_t)*spelling.start : CODE_STRAY;
}

word *word_of(workspace *space, span spelling)
{
    if (!space->buckets)
        begin_table(space);
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (size_t i = 0; i < spelling.length; ++i)
        hash = (hash ^ (unsigned char)spelling.start[i]) * 16777619U;
    word **bucket = &space->buckets[hash & (space->bucket_count - 1)];
    for (word *it = *bucket; it; it = it->next) {
        if (it->hash == hash && span_compare((span){it->text, it->length}, spelling) == 0)
            return it;
    }
    word *made = workspace_allocate(space, sizeof *made + spelling.length + 1);
    made->text = memcpy(made + 1, spelling.start, spelling.length);
    made->length = (uint32_t)spelling.length;
    made->hash = hash;
    made->code = code_of(spelling);
    made->next = *bucket;
    *bucket = made;
    if (++space->word_count > space->bucket_count)
        resize_table(space, 4 * space->bucket_count);
    return made;
}

word *word_of_string(workspace *space, const char *spelling)
{
    return word_of(space, span_of(spelling));
}

bool word_is(const word *it, const char *spelling)
{
    return strcmp(it->text, spelling) == 0;
}

bool word_begins_with(const word *it, const char *prefix)
{
    return strncmp(it->text, prefix, strlen(prefix)) == 0;
}

bool word_is_among(const word *it, const char *names)
{
    for (span name = take_listed(&names); name.length > 0; name = take_listed(&names)) {
        const bool is_prefix = name.start[name.length - 1] == '*';
        if ((is_prefix || name.length == it->length) &&
            strncmp(it->text, name.start, name.length - is_prefix) == 0)
            return true;
    }
    return false;
}

int code_precedence(unsigned it)
{
    static const uint8_t precedences[UINT8_MAX + 1] = {[CODE_OR] = 1,
                                                       [CODE_AND] = 2,
                                                       ['|'] = 3,
                                                       ['^'] = 4,
                                                       ['&'] = 5,
                                                       [CODE_EQUAL] = 6,
                                                       [CODE_UNEQUAL] = 6,
                                                       ['<'] = 7,
                                                       ['>'] = 7,
                                                       [CODE_AT_MOST] = 7,
                                                       [CODE_AT_LEAST] = 7,
                                                       [CODE_LEFT_SHIFT] = 8,
                                                       [CODE_RIGHT_SHIFT] = 8,
                                                       ['+'] = 9,
                                                       ['-'] = 9,
                                                       ['*'] = 10,
                                                       ['/'] = 10,
                                                       ['%'] = 10};
    return precedences[it];
}
