/* Gives a type's name its meaning: a scalar of the fixed family, or a struct that is in scope. */
#ifndef CORE_LANG_SIGNATURE_SCOPE_H
#define CORE_LANG_SIGNATURE_SCOPE_H

#include "lang/signature/type.h"
#include "lang/token/scan.h"

#define RESULT_PREFIX "tn_result_"

/* Embed it first in a struct that holds the declarations. */
typedef struct scope {
    /* Gives 0 for a name that is no struct. It fails only if the struct's declaration is faulty. */
    tenon_status (*find_struct)(struct scope *in, span name, tenon_type *type);
    uint32_t depth; /* of the structs being laid out; start with 0 */
} scope;

/* 0 if `name` is no scalar. */
tenon_type scope_find_scalar(span name);

/* Gives 0 for a name that is no type. */
tenon_status scope_find(scope *in, span name, tenon_type *type);

/* What to write instead of a type that is not in the grammar. */
const char *scope_hint(span name);

/* The offset at which C places something of this alignment. */
static inline uint64_t align_offset(uint64_t offset_bytes, uint32_t align_bytes)
{
    return (offset_bytes + align_bytes - 1) / align_bytes * align_bytes;
}

#endif
