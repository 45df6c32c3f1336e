/* A C11 preprocessor, for backends whose compiler cannot hand back preprocessed text. It reads only
 * headers in memory, and predefines only __FILE__, __LINE__, __COUNTER__ and the __STDC ones. */
#ifndef CORE_LANG_PREPROCESSOR_PREPROCESSOR_H
#define CORE_LANG_PREPROCESSOR_PREPROCESSOR_H

#include "base/text.h"

#include <tenon/tenon.h>

/* Appends the result, with line markers and pragmas. The texts hold no carriage return. A fault is
 * TENON_ERROR_COMPILE, as "file:line: error: ...". */
tenon_status preprocess(const char *source, const tenon_header *headers, size_t header_count,
                        text *output);

#endif
