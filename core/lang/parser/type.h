/* As much of C's types as the rules and rewrites need. The vendor's compiler still judges them: a
 * type that the parser cannot work out is TYPE_UNKNOWN, about which nothing is concluded. */
#ifndef CORE_LANG_PARSER_TYPE_H
#define CORE_LANG_PARSER_TYPE_H

#include "lang/token/word.h"

/* The arithmetic types are in order of rank, each unsigned one after its signed one. */
typedef enum type_kind {
    TYPE_UNKNOWN,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_SIGNED_CHAR,
    TYPE_UNSIGNED_CHAR,
    TYPE_SHORT,
    TYPE_UNSIGNED_SHORT,
    TYPE_INT,
    TYPE_UNSIGNED,
    TYPE_LONG,
    TYPE_UNSIGNED_LONG,
    TYPE_LONG_LONG,
    TYPE_UNSIGNED_LONG_LONG,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_RECORD, /* a struct or a union */
    TYPE_RESULT  /* TN_RESULT(...) */
} type_kind;

/* Which memory an object is in. */
typedef enum address_space {
    SPACE_PRIVATE,
    SPACE_GLOBAL,
    SPACE_LOCAL,
    SPACE_CONSTANT,
    SPACE_UNKNOWN
} address_space;

/* An array's qualifiers are those of its elements. */
typedef struct type {
    uint8_t kind, space;
    bool is_const;
    uint32_t length; /* of an array; 0 if it is not known */
    union {
        const struct type *target; /* what is pointed to, an element, or a function's result */
        struct record *record;
    };
} type;

typedef struct member {
    struct member *next;     /* in its record */
    struct member *namesake; /* in another record */
    const struct record *owner;
    word *name; /* null for an anonymous struct or union */
    type type;
    uint32_t index, first_leaf;
} member;

/* A leaf is a member that is no struct, at any depth. All the elements of an array share theirs. */
typedef struct record {
    member *members, *last;
    uint32_t member_count, leaf_count;
    bool is_union, is_complex, has_anonymous;
} record;

static inline type type_of_kind(type_kind kind)
{
    return (type){.kind = (uint8_t)kind};
}

static inline bool type_is_integer(type it)
{
    return it.kind >= TYPE_BOOL && it.kind <= TYPE_UNSIGNED_LONG_LONG;
}

static inline bool type_is_floating(type it)
{
    return it.kind == TYPE_FLOAT || it.kind == TYPE_DOUBLE;
}

static inline bool type_is_real(type it)
{
    return type_is_integer(it) || type_is_floating(it);
}

static inline bool type_is_aggregate(type it)
{
    return it.kind == TYPE_ARRAY || it.kind == TYPE_RECORD;
}

bool type_is_unsigned(type it);

/* In bytes, for a scalar. Otherwise 0. */
unsigned type_size(type it);

/* The same for any type, laid out without attributes. 0 if that is not known, or is 4 GiB or more.
 */
uint64_t type_bytes(type it);

/* A pointer to, an array of, or a function that returns `target`. */
type type_derive(workspace *space, type_kind kind, type target);

/* Adds const if asked, and the space unless it is SPACE_PRIVATE. */
type type_qualify(workspace *space, type it, bool is_const, address_space where);

/* What is left of an array without its dimensions. */
type type_element(type it);

/* The type of an expression's value: an array gives a pointer, and qualifiers are dropped. */
type type_of_value(type it);

/* The integer promotions, and the usual arithmetic conversions. Unknown unless all is real. */
type type_promote(type it);
type type_common(type a, type b);

/* Whether they are compatible. The lengths of arrays are not compared. */
bool type_equal(type a, type b);

/* How many leaves it has. A union, and a struct with very many, counts as one. */
uint32_t type_leaf_count(type it);

void record_add(workspace *space, record *to, word *name, type of);

/* Also finds the members of an anonymous member. Null if there is none. */
const member *record_find(const record *in, const word *name);

#endif
