/* What the names in an image's text stand for, as far as the sizes of its variables need it. */
#ifndef OPENCL_NAMES_H
#define OPENCL_NAMES_H

#include "tokens.h"

#include <stdint.h>

typedef enum name_kind {
    NAME_TAG, /* of a struct or a union, which has a name space of its own */
    NAME_TYPE,
    NAME_VARIABLE,
    NAME_FUNCTION
} name_kind;

/* Sizes and values are doubles, which cannot overflow, and are NaN when they are not known. */
typedef struct name {
    token spelling;
    name_kind kind;
    double bytes;    /* of a type or variable, or of the private memory that a function uses */
    double value;    /* of an enumerator, or of a variable that is set to a constant */
    uint32_t hidden; /* the previous name in its bucket, counted from 1 */
} name;

enum {
    NAME_BUCKETS = 1024
};

/* All zero is empty. */
typedef struct names {
    name *all;
    uint32_t count, room;
    uint32_t latest[NAME_BUCKETS]; /* counted from 1 */
    bool failed;                   /* for want of memory */
} names;

void names_add(names *known, name added);

/* The latest declaration of a tag, or of any other name. Null if there is none. */
const name *names_find(const names *known, token spelling, bool is_tag);

/* Ends a scope: forgets all but the first `count` names. */
void names_keep(names *known, uint32_t count);

/* The size of the type that one word names, built in or not, or 0 if it names none. */
double names_type_bytes(const names *known, token word);

#endif
