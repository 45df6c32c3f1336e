/* What one source declares, read from the records that TN_RECORD leaves under -DTN_RECORDS:
 *
 *     tenon-record kernel axpy (int64_t n, double a, __global double *y) 6 blas.tn.c
 */
#ifndef CORE_LANG_ENTRY_RECORDS_H
#define CORE_LANG_ENTRY_RECORDS_H

#include "lang/signature/manifest.h"

typedef struct record_place {
    const char *file;
    unsigned long line;
} record_place;

typedef struct records {
    manifest manifest;
    text strings; /* each record and a zero byte, which records_read_binary reads back */
    text renamed; /* the names that the front end changed, each between blanks */
    manifest_entry *entries;
    record_place *places; /* of each entry */
    size_t count;
} records;

/* From a preprocessor's output, or from a compiled image. A fault in a declaration is
 * TENON_ERROR_SIGNATURE, as "file:line: error: ...". The caller releases `read` either way. */
tenon_status records_read_text(span preprocessed, records *read);
tenon_status records_read_binary(span binary, records *read);

/* Where a kernel or struct of the manifest was declared. */
record_place records_find_place(const records *in, bool is_struct, const char *name);

/* What the compiler sees before the name of a struct or a member: RENAMED_PREFIX, or "". */
const char *records_prefix(const records *in, const char *name);

/* Puts "file:line: error: " before this thread's message, and gives `status`. */
tenon_status records_blame(record_place place, tenon_status status);

/* All zero is allowed. */
void records_release(records *it);

#endif
