/* The conversions of arguments: only those under which no value changes its meaning. */
#ifndef CORE_MODULE_CONVERT_H
#define CORE_MODULE_CONVERT_H

#include <tenon/tenon.h>

/* Gives the bytes of `arg` as a `type`: a struct's own, or `scalar`, which has room for that type.
 * If it does not convert, gives null and sets the message to a clause that says why. */
const void *convert_value(const tenon_arg *arg, tenon_type type, void *scalar);

/* Sets the message to a clause that says what `arg` is, for where another kind was needed. */
void convert_describe(const tenon_arg *arg) __attribute__((cold));

#endif
