/* The files that a compiler read by itself, such as the system's headers. Each is a line of its
 * size and time, then its path and a zero byte. */
#ifndef CORE_JIT_CACHE_STAMPS_H
#define CORE_JIT_CACHE_STAMPS_H

#include "base/text.h"
#include "lang/signature/token.h"

#include <tenon/tenon.h>

/* Adds a file, unless it is there. */
void stamps_add(text *stamps, const char *path);

/* TENON_ERROR_IO if a file has changed. The bytes are untrusted, and a zero byte follows them. */
tenon_status stamps_check(span stamps);

#endif
