/* What the program has declared, and which of it the next line may use. */
#ifndef TESTS_DIFFERENTIAL_GENERATOR_SCOPE_H
#define TESTS_DIFFERENTIAL_GENERATOR_SCOPE_H

#include "type.h"

enum {
    MAX_MEMBERS = 5,
    MAX_PARAMETERS = 3
};

/* A variable, member or parameter. */
typedef struct object {
    const char *name;
    const char *spelling; /* of its elements' type */
    const struct record *record;
    const char *space; /* what a pointer into it begins with, such as "TN_LOCAL "; null for none */
    type type;         /* unless it has a record */
    int length;        /* 0 unless it is an array, or points into one */
    int row_length;    /* 0 unless it has two dimensions */
    bool is_readable, is_writable;
    bool may_be_hidden; /* no line names it except by a random choice */
} object;

/* A struct, or a union whose members all have 8 bytes. */
typedef struct record {
    const char *spelling;
    const char *maker; /* a helper from an int to the record */
    object members[MAX_MEMBERS];
    int member_count;
    bool is_union;
} record;

/* A helper or a macro, which has no side effect. */
typedef struct function {
    const char *name;
    type result;
    bool is_macro;
    const char *table; /* what it takes before its other parameters, or null */
    object parameters[MAX_PARAMETERS];
    int parameter_count;
} function;

void scope_start(void);

/* A name that the program has not used, often one that C++, OpenCL C or a vendor has taken. */
const char *fresh_name(void);

/* Declares an object that may not be used yet. Its name may hide a variable of an outer block. */
object *declare(void);

/* Gives what block_end() needs. */
int block_begin(void);
void block_end(int outer);

/* The objects that the innermost block has declared. Gives their number. */
int block_objects(object **first);

/* Keeps the loops that follow from assigning anything that is in scope. */
void freeze_objects(void);

/* One of the visible objects that `fits` accepts, most often a recent one; null if there is none.
 */
const object *random_object(bool (*fits)(const object *it));

/* A random one is null if there is none. */
const record *add_record(record it);
const record *random_record(void);
void add_function(function it);
const function *random_function(void);

#endif
