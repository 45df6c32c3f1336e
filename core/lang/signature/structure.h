/* Reads a struct's members and lays them out as C does. */
#ifndef CORE_LANG_SIGNATURE_STRUCTURE_H
#define CORE_LANG_SIGNATURE_STRUCTURE_H

#include "lang/signature/scope.h"

enum {
    STRUCT_MAX_MEMBERS = 256,
    STRUCT_MAX_EXTENTS = 8, /* of one member */
    STRUCT_MAX_DEPTH = 16,
    STRUCT_MAX_BYTES = 1 << 24
};

/* `list` is "(double x[3], y; int32_t id;)". A fault is TENON_ERROR_SIGNATURE, naming the struct
 * and the member. */
tenon_status structure_parse(scope *in, span name, span list, tenon_type *type);

#endif
