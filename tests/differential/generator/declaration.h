/* Writes random declarations, and brings what they declare into scope. */
#ifndef TESTS_DIFFERENTIAL_GENERATOR_DECLARATION_H
#define TESTS_DIFFERENTIAL_GENERATOR_DECLARATION_H

#include "scope.h"

/* Gives the object a random type, with no dimensions. */
void choose_scalar(object *it);

/* Makes it a random scalar, record, or array of either. */
void choose_shape(object *it);

/* Such as "long long name[3]". */
const char *declarator(const object *it);

/* Lists may leave elements out, or designate them in any order. */
const char *initialiser(const object *it, bool is_constant);

void write_variable(void);

/* A constant array, in the file or in a function. */
object *write_table(void);

/* A pointer into an array that is in scope, if there is one. */
void write_pointer(void);

/* ---- file.c ---- */

/* All that stands before the kernel: includes, macros, types, tables and helpers. */
void write_file_scope(void);

#endif
