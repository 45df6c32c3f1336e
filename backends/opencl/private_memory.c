#include "private_memory.h"

#include "constants.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Smaller variables mostly live in registers, and counting them at every call would mislead. */
    LARGE_VARIABLE_BYTES = 128,
    POINTER_BYTES = 8,
    /* For the type of an expression, which is not worked out. */
    LARGEST_SCALAR_BYTES = 16
};

static const char qualifiers[] = " const volatile restrict __restrict __restrict__ static extern "
                                 "inline register auto __private private __kernel kernel ";
static const char other_spaces[] = " __local local __constant constant __global global ";
static const char type_of[] = " __typeof__ __typeof typeof ";

typedef struct reader {
    names *known;
    token next;
    bool in_struct;
} reader;

/* What stands before a declaration's names. */
typedef struct specifiers {
    double bytes;
    bool is_typedef, is_elsewhere;
} specifiers;

static token take(reader *it)
{
    const token taken = it->next;
    it->next = token_after(taken);
    return taken;
}

static double read_until(reader *it, const char *ends);

/* Like read_until, for a pair of brackets and what they enclose. Braces are a scope. */
static double read_group(reader *it)
{
    const uint32_t outer = it->known->count;
    const bool is_scope = token_is(take(it), "{") && !it->in_struct;
    const double bytes = read_until(it, " ");
    take(it);
    if (is_scope)
        names_keep(it->known, outer);
    return bytes;
}

/* Gives whether it passed over any. */
static bool skip_attributes(reader *it)
{
    const char *const start = it->next.start;
    while (token_is_among(it->next, " __attribute__ _Alignas ")) {
        take(it);
        read_group(it);
    }
    return it->next.start != start;
}

static void read_enumerators(reader *it)
{
    double value = -1;
    while (token_is_among(take(it), " { , ") && token_is_name(it->next)) {
        const token spelling = take(it);
        value =
            token_is(it->next, "=") ? constant_value(it->known, token_after(it->next)) : value + 1;
        names_add(it->known, (name){spelling, NAME_VARIABLE, sizeof(int32_t), value, 0});
        read_until(it, " , ");
    }
    if (token_is(it->next, "}"))
        take(it);
}

/* The size of a struct, union or enum. Padding is left out, and a union counts as a struct. */
static double read_tagged_type(reader *it)
{
    const bool is_enum = token_is(take(it), "enum");
    skip_attributes(it);
    const token tag = token_is_name(it->next) ? take(it) : (token){"", 0};
    if (is_enum) {
        if (token_is(it->next, "{"))
            read_enumerators(it);
        return sizeof(int32_t);
    }
    if (!token_is(it->next, "{")) {
        const name *earlier = names_find(it->known, tag, true);
        return earlier ? earlier->bytes : NAN;
    }
    const bool outer = it->in_struct;
    it->in_struct = true;
    const double bytes = read_group(it);
    it->in_struct = outer;
    names_add(it->known, (name){tag, NAME_TAG, bytes, NAN, 0});
    return bytes;
}

static double read_type_of(reader *it)
{
    take(it);
    const name *named = names_find(it->known, token_after(it->next), false);
    const bool is_alone = token_is(token_after(token_after(it->next)), ")");
    const double bytes = named && is_alone ? named->bytes : LARGEST_SCALAR_BYTES;
    read_group(it);
    return bytes;
}

static bool starts_declaration(const reader *it)
{
    return token_is_name(it->next) &&
           (names_type_bytes(it->known, it->next) != 0 || token_is_among(it->next, qualifiers) ||
            token_is_among(it->next, other_spaces) || token_is_among(it->next, type_of) ||
            token_is_among(it->next, " typedef struct union enum "));
}

static specifiers read_specifiers(reader *it)
{
    specifiers found = {0};
    while (starts_declaration(it) || (skip_attributes(it) && starts_declaration(it))) {
        const double bytes = names_type_bytes(it->known, it->next);
        found.is_typedef |= token_is(it->next, "typedef");
        found.is_elsewhere |= token_is_among(it->next, other_spaces);
        if (token_is_among(it->next, " struct union enum "))
            found.bytes = read_tagged_type(it);
        else if (token_is_among(it->next, type_of))
            found.bytes = read_type_of(it);
        else if (!token_is(take(it), "int") ? bytes != 0 : found.bytes == 0)
            found.bytes = bytes; /* "long int" is as long as "long" */
    }
    return found;
}

/* For an array without a stated length: how many values its initialiser lists, at any depth. A
 * designator such as "[99] =" skips ahead. */
static double count_initialisers(const names *known, token first)
{
    double count = 1;
    for (token it = first; it.length > 0 && !token_is(it, ";"); it = token_after(it)) {
        count += *it.start == '"' ? (double)it.length : token_is(it, ",");
        const token next = token_after(it);
        if (token_is_among(it, " { , ") && token_is(next, "[")) {
            const double reached = 1 + constant_value(known, token_after(next));
            count = isnan(reached) || reached > count ? reached : count;
        }
    }
    return count;
}

/* Also closes the `parentheses` that are open round the name, as in "int (a)[9]". */
static double read_lengths(reader *it, int parentheses)
{
    double count = 1;
    while (token_is(it->next, "[") || (token_is(it->next, ")") && parentheses-- > 0)) {
        if (token_is(it->next, ")")) {
            take(it);
            continue;
        }
        const token first = token_after(it->next);
        count *= token_is(first, "]") ? count_initialisers(it->known, first)
                                      : constant_value(it->known, first);
        read_group(it);
    }
    return count;
}

static void read_function(reader *it, token spelling)
{
    const uint32_t outer = it->known->count;
    double bytes = read_group(it);
    skip_attributes(it);
    const bool is_defined = token_is(it->next, "{");
    bytes += is_defined ? read_group(it) : 0;
    names_keep(it->known, outer);
    /* Overloads share a name, so it stands for the largest. */
    const name *earlier = names_find(it->known, spelling, false);
    if (earlier && earlier->kind == NAME_FUNCTION && !(earlier->bytes <= bytes))
        bytes = earlier->bytes;
    names_add(it->known, (name){spelling, NAME_FUNCTION, bytes, NAN, 0});
}

/* Reads what follows a variable's or typedef's name, and gives the private memory that it takes. */
static double read_variable(reader *it, token spelling, specifiers type, int parentheses)
{
    const double bytes = type.bytes * read_lengths(it, parentheses);
    skip_attributes(it);
    const bool is_set = token_is(it->next, "=");
    const double value = is_set ? constant_value(it->known, token_after(it->next)) : NAN;
    if (it->in_struct)
        return bytes;
    names_add(it->known,
              (name){spelling, type.is_typedef ? NAME_TYPE : NAME_VARIABLE, bytes, value, 0});
    const bool counts = !type.is_typedef && !type.is_elsewhere && !(bytes < LARGE_VARIABLE_BYTES);
    return (counts ? bytes : 0) + (is_set ? read_until(it, " , ; ") : 0);
}

/* Passes over parentheses that open directly before a name, and gives how many there were. */
static int open_parentheses(reader *it)
{
    reader ahead = *it;
    int count = 0;
    for (; token_is(ahead.next, "("); ++count)
        take(&ahead);
    if (!token_is_name(ahead.next) || starts_declaration(&ahead))
        return 0;
    *it = ahead;
    return count;
}

static double read_declaration(reader *it)
{
    const specifiers common = read_specifiers(it);
    double bytes = it->in_struct && token_is(it->next, ";") ? common.bytes : 0;
    for (;;) {
        specifiers type = common;
        while (token_is(it->next, "*") || token_is_among(it->next, qualifiers)) {
            if (token_is(take(it), "*"))
                type = (specifiers){POINTER_BYTES, common.is_typedef, false};
        }
        const int parentheses = open_parentheses(it);
        if (!token_is_name(it->next) || starts_declaration(it))
            return bytes;
        const token spelling = take(it);
        if (token_is(it->next, "(")) {
            read_function(it, spelling);
            return bytes;
        }
        bytes += read_variable(it, spelling, type, parentheses);
        if (!token_is(it->next, ","))
            return bytes;
        take(it);
    }
}

/* Reads up to one of `ends` or an unmatched closing bracket, and gives the private memory that the
 * declarations and calls on the way take. */
static double read_until(reader *it, const char *ends)
{
    double bytes = 0;
    while (it->next.length > 0 && !strchr(")]}", *it->next.start) &&
           !token_is_among(it->next, ends)) {
        if (strchr("([{", *it->next.start)) {
            bytes += read_group(it);
        } else if (starts_declaration(it)) {
            bytes += read_declaration(it);
        } else {
            const name *called = names_find(it->known, take(it), false);
            bytes += called && called->kind == NAME_FUNCTION ? called->bytes : 0;
        }
    }
    return bytes;
}

names *private_memory_read(const char *source)
{
    reader it = {.known = calloc(1, sizeof(names)), .next = token_at(source)};
    for (; it.known && it.next.length > 0; take(&it))
        read_until(&it, " ");
    if (it.known && !it.known->failed)
        return it.known;
    private_memory_release(it.known);
    return NULL;
}

void private_memory_release(names *functions)
{
    if (functions)
        free(functions->all);
    free(functions);
}

double private_memory_bytes(const names *functions, const char *kernel)
{
    const name *found = names_find(functions, (token){kernel, strlen(kernel)}, false);
    return found ? found->bytes : NAN;
}
