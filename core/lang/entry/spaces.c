#include "lang/entry/spaces.h"

#include "base/error.h"
#include "lang/entry/statement.h"

#include <stdlib.h>

typedef enum space {
    UNKNOWN,
    PRIVATE,
    LOCAL,
    GLOBAL
} space;

static const struct {
    const char *target, *remedy;
} spaces[] = {
    [PRIVATE] = {"a thread's own variable", "without TN_GLOBAL or TN_LOCAL"},
    [LOCAL] = {"a TN_SHARED array", "TN_LOCAL"},
    [GLOBAL] = {"a buffer", "TN_GLOBAL"},
};

/* ---- Declarations ---- */

typedef struct variable {
    const lexeme *name;
    space space; /* of what it points to, or else its own */
    bool is_pointer, is_array;
} variable;

/* As nesting.h or the device spells it. */
static space space_marked_by(const lexeme *it)
{
    if (lexeme_is(it, "__global") || (lexeme_is(it, "__attribute__") && lexeme_is(it + 1, "(") &&
                                      lexeme_is(it + 2, "(") && lexeme_is(it + 3, ")")))
        return GLOBAL;
    return lexeme_is_among(it, span_of("__local TN_LOCAL TN_SHARED")) ? LOCAL : UNKNOWN;
}

/* The word or group of parentheses that ends at `last`, if it could be part of a type. */
static lexeme *specifier_ending_at(lexeme *last)
{
    if (lexeme_is_name(last))
        return lexeme_is_among(last, span_of("return else do case goto sizeof")) ? NULL : last;
    if (!lexeme_is(last, ")") || last[-1].depth == last->depth)
        return NULL;
    lexeme *open = bracket_round(last - 1);
    return lexeme_is_among(open - 1, span_of("__attribute__ __typeof__ decltype")) ? open - 1
                                                                                   : NULL;
}

/* After any other, `a * b` is a product. */
static bool can_precede_declaration(const lexeme *it)
{
    return lexeme_is_one_of(it, ";{}(,") || lexeme_is_directive(it);
}

/* Whether a type stands before `name`. If so, `found` is what the declaration plainly says. */
static bool read_declaration(lexeme *name, variable *found)
{
    *found = (variable){.name = name, .space = PRIVATE, .is_array = lexeme_is(name + 1, "[")};
    unsigned stars = 0;
    bool is_plain = true;
    lexeme *first = name;
    for (;;) {
        lexeme *before = lexeme_is(first - 1, "*") ? first - 1 : specifier_ending_at(first - 1);
        if (!before)
            break;
        first = before;
        stars += lexeme_is(first, "*");
        is_plain &= !lexeme_is_among(first, span_of("__typeof__ decltype auto __auto_type static "
                                                    "__constant __shared__ __attribute__")) ||
                    space_marked_by(first);
        if (space_marked_by(first))
            found->space = space_marked_by(first);
    }
    found->is_pointer = stars > 0;
    if (!is_plain || stars + found->is_array > 1)
        found->space = UNKNOWN;
    return first < name && !lexeme_is(first, "*") && can_precede_declaration(first - 1);
}

static bool in_loop_head(lexeme *it)
{
    return lexeme_is(bracket_round(it) - 1, "for");
}

static bool ends_type(lexeme *brace)
{
    const span tags = span_of("struct union enum");
    const lexeme *open = brace[-1].depth > brace->depth ? bracket_round(brace - 1) : brace - 1;
    return lexeme_is_among(open - 1, tags) || lexeme_is_among(open - 2, tags);
}

/* Whether it might be declared here in a way that read_declaration does not follow. */
static bool may_declare(lexeme *name)
{
    lexeme *first = name;
    while (lexeme_is(first - 1, "*"))
        --first;
    if (lexeme_is(first - 1, ","))
        return lexeme_is(bracket_round(name), "{") || in_loop_head(name);
    if (lexeme_is(first - 1, "}"))
        return ends_type(first - 1);
    return first < name && lexeme_is(first - 1, "(") && lexeme_is_name(first - 2) &&
           lexeme_is(name + 1, ")") && lexeme_is(name + 2, "[");
}

/* The nearest declaration decides. If its scope may have ended, nothing is known. */
static variable variable_used_at(const function *in, lexeme *use)
{
    uint32_t depth = use->depth;
    for (lexeme *it = use - 1; it > in->name; --it) {
        const bool is_parameter = it < in->body.first;
        depth = it->depth < depth ? it->depth : depth;
        if (span_compare(it->spelling, use->spelling) != 0)
            continue;
        variable found;
        const bool is_declared = read_declaration(it, &found);
        if (is_declared &&
            (is_parameter || (it->depth == depth && lexeme_is(bracket_round(it), "{"))))
            return found;
        if (is_declared || may_declare(it))
            break;
    }
    return (variable){0};
}

/* ---- Uses ---- */

static space space_of(const function *in, lexemes value)
{
    const bool is_address = lexeme_is(value.first, "&");
    lexeme *name = value.first + is_address;
    if (name >= value.end || !lexeme_is_name(name) || lexemes_find(value, "?"))
        return UNKNOWN;
    const variable named = variable_used_at(in, name);
    const bool can_index = named.is_pointer || named.is_array;
    lexeme *after = name + 1;
    if (!is_address)
        return can_index && (after == value.end || lexeme_is(after, "+")) ? named.space : UNKNOWN;
    if (after == value.end)
        return can_index ? UNKNOWN : named.space;
    const bool is_element = lexeme_is(after, "[") && bracket_contents(after).end + 1 == value.end;
    return can_index && is_element ? named.space : UNKNOWN;
}

static tenon_status check_value(const function *in, variable pointer, lexemes value)
{
    const space given = pointer.space ? space_of(in, value) : UNKNOWN;
    if (!given || given == pointer.space)
        return TENON_OK;
    return TENON_FAIL(lexeme_blame(value.first),
                      "the pointer \"%.*s\" is given the address of %s, so it must be declared %s",
                      SPAN_ARGS(pointer.name->spelling), spaces[given].target,
                      spaces[given].remedy);
}

static tenon_status check_call(const function *in, const function *helper, lexeme *open)
{
    lexemes parameters = bracket_contents(helper->name + 1);
    lexemes arguments = bracket_contents(open);
    while (parameters.first < parameters.end && arguments.first < arguments.end) {
        const lexemes parameter = list_take(&parameters), argument = list_take(&arguments);
        lexeme *extent = lexemes_find(parameter, "[");
        lexeme *name = (extent ? extent : parameter.end) - 1;
        variable declared;
        if (name > parameter.first && lexeme_is_name(name) && read_declaration(name, &declared) &&
            (declared.is_pointer || declared.is_array))
            TRY(check_value(in, declared, argument));
    }
    return TENON_OK;
}

static tenon_status check_initialiser(const function *in, lexeme *equals)
{
    variable declared;
    if (!lexeme_is_name(equals - 1) || !read_declaration(equals - 1, &declared) ||
        !declared.is_pointer)
        return TENON_OK;
    lexemes rest = {equals + 1, in->body.end};
    rest = statement_take_simple(&rest);
    rest.end -= rest.end > rest.first;
    return check_value(in, declared, list_take(&rest));
}

/* ---- The whole source ---- */

typedef struct functions {
    function *all; /* sorted by name */
    size_t count;
} functions;

static int compare_functions(const void *a, const void *b)
{
    return span_compare(((const function *)a)->name->spelling,
                        ((const function *)b)->name->spelling);
}

/* Null also if the name is overloaded, or an atomic, whose one template serves both memories. */
static const function *find_function(functions in, lexeme *name)
{
    if (!in.all || lexeme_begins_with(name, "tn_atomic_"))
        return NULL;
    const function key = {.name = name};
    const function *found = bsearch(&key, in.all, in.count, sizeof key, compare_functions);
    if (!found || (found > in.all && compare_functions(found - 1, found) == 0) ||
        (found + 1 < in.all + in.count && compare_functions(found + 1, found) == 0))
        return NULL;
    return found;
}

static tenon_status check_function(functions known, const function *in)
{
    for (lexeme *it = in->body.first; it < in->body.end; ++it) {
        const function *helper =
            lexeme_is(it, "(") && lexeme_is_name(it - 1) ? find_function(known, it - 1) : NULL;
        if (helper)
            TRY(check_call(in, helper, it));
        else if (lexeme_is(it, "="))
            TRY(check_initialiser(in, it));
    }
    return TENON_OK;
}

/* Such a type would carry its qualifier unseen. */
static bool has_qualified_typedef(lexemes source)
{
    for (lexeme *word = NULL; (word = lexemes_find(source, "typedef"));) {
        source.first = word + 1;
        const lexeme *end = lexeme_seek(word, word->depth, ";");
        for (const lexeme *it = word; it < end; ++it) {
            if (it->depth == word->depth && space_marked_by(it))
                return true;
        }
    }
    return false;
}

tenon_status spaces_check(lexemes source)
{
    if (has_qualified_typedef(source))
        return TENON_OK;
    text array = {0};
    function each;
    for (lexemes rest = source; function_next(&rest, &each);)
        text_append(&array, &each, sizeof each);
    const functions known = {(void *)array.data, array.length / sizeof each};
    tenon_status status = array.failed ? FAIL_NO_MEMORY() : TENON_OK;
    if (status == TENON_OK && known.count > 0)
        qsort(known.all, known.count, sizeof each, compare_functions);
    for (lexemes rest = source; status == TENON_OK && function_next(&rest, &each);)
        status = check_function(known, &each);
    text_release(&array);
    return status;
}
