/* An application's tenon_compile_options, checked. */
#ifndef CORE_JIT_OPTIONS_H
#define CORE_JIT_OPTIONS_H

#include "base/text.h"
#include "lang/token/scan.h"

#include <tenon/tenon.h>

/* Copies `given`, which may be null or of another version's size. No list in `read` is null. */
tenon_status options_read(const tenon_compile_options *given, tenon_compile_options *read);

/* Appends a #define for each of the defines. */
void options_add_defines(text *to, const tenon_compile_options *options);

/* The value that the defines give a macro. Its start is null if they give none. */
span options_find_define(const tenon_compile_options *options, span name);

#endif
