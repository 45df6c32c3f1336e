/* Stamps show whether a file has changed since an entry was compiled. They cover the files that the
 * compiler found by itself, such as system headers, whose text is not in the key. A stamp is a line
 * with the size and the modification time, then the path and a zero byte. */
#ifndef CORE_JIT_CACHE_STAMPS_H
#define CORE_JIT_CACHE_STAMPS_H

#include "base/text.h"
#include "lang/token/scan.h"

#include <tenon/tenon.h>

/* Appends the stamp of a file, unless the list has it already. */
void stamps_add(text *stamps, const char *path);

/* TENON_ERROR_IO if a file has changed. The bytes are untrusted, and a zero byte follows them. */
tenon_status stamps_check(span stamps);

#endif
