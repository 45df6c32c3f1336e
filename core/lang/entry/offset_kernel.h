/* The part of the "offset" style that rewrites one kernel. */
#ifndef CORE_LANG_ENTRY_OFFSET_KERNEL_H
#define CORE_LANG_ENTRY_OFFSET_KERNEL_H

#include "lang/entry/lexeme.h"

/* `kernel` runs from "__kernel" to the end of the definition. It is changed in place. */
tenon_status offset_write_kernel(lexeme_writer *writer, lexemes kernel);

#endif
