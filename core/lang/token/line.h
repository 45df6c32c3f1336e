/* The logical lines of C source: physical lines joined by a backslash or by a comment. */
#ifndef CORE_LANG_TOKEN_LINE_H
#define CORE_LANG_TOKEN_LINE_H

#include "base/text.h"
#include "lang/token/scan.h"

#include <tenon/tenon.h>

/* Editors save a file in many forms, and compilers differ in what they forgive. This gives the one
 * form: no byte order mark, and each line ending in a bare newline. `name` is for the message. */
tenon_status line_normalise(text *contents, const char *name);

/* The logical line at `at`, with its newline. The text ends in a zero byte, and holds no carriage
 * return. Unless `clean` is null, the line is appended to it with a blank for each comment, without
 * the joining backslashes, and with each joined line's newline moved to the next blank. */
span line_read(const char *at, text *clean);

/* Whether the line ends inside a comment, which only the last line can. */
bool line_is_unfinished(span line);

size_t line_count_newlines(span in);

#endif
