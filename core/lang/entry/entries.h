/* Entry styles: how a source becomes the text that a backend compiles, in which each kernel NAME
 * has an entry tn_kernel_NAME. */
#ifndef CORE_LANG_ENTRY_ENTRIES_H
#define CORE_LANG_ENTRY_ENTRIES_H

#include "lang/entry/records.h"
#include "lang/rewrite/rewrite.h"

typedef struct entry_style {
    const char *name;
    language language; /* that its compilers usually read */
    bool has_grid;     /* the items of a group are threads of their own */
    /* Whether `source` is the preprocessed text that the records came from. Otherwise it is the
     * source itself, or a line that includes it. */
    bool takes_preprocessed;
    /* Appends the text. The caller checks to->failed. */
    tenon_status (*add)(text *to, span source, const records *declared);
} entry_style;

/* An unknown name is TENON_ERROR_INVALID_ARGUMENT, with the known ones. */
tenon_status entry_style_find(const char *name, const entry_style **style);

/* Appends assertions that the compiler lays out each struct as the manifest does. */
void entries_add_layout_checks(text *to, const records *declared);

#endif
