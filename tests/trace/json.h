/* Whether a text is strict JSON, in the part that traces use: no exponents and no keywords. */
#ifndef TESTS_TRACE_JSON_H
#define TESTS_TRACE_JSON_H

#include <stdbool.h>

bool json_is_valid(const char *text);

#endif
