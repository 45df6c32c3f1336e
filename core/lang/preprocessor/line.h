/* The logical lines of C source: physical lines joined by a backslash or by a comment. */
#ifndef CORE_LANG_PREPROCESSOR_LINE_H
#define CORE_LANG_PREPROCESSOR_LINE_H

#include "base/text.h"
#include "lang/signature/token.h"

/* The logical line at `at`, with its newline. The text ends in a zero byte, and holds no carriage
 * return. Unless `clean` is null, the line is appended to it with a blank for each comment, without
 * the joining backslashes, and with each joined line's newline moved to the next blank. */
span line_read(const char *at, text *clean);

/* Whether the line ends inside a comment, which only the last line can. */
bool line_is_unfinished(span line);

size_t line_count_newlines(span in);

#endif
