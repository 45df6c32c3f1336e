/* A formula is an integer expression of a launch's arguments, such as "p.nx * (ny + 2)". It has
 * C's arithmetic, shifts, comparisons, logic and choice, and tn_min and tn_max. Its arithmetic is
 * that of whole numbers, and never wraps. */
#ifndef CORE_LANG_SIGNATURE_FORMULA_H
#define CORE_LANG_SIGNATURE_FORMULA_H

#include "base/array.h"
#include "lang/signature/manifest.h"
#include "lang/signature/sum.h"

__extension__ typedef __int128 formula_value;

/* One operation. Its operands lie before it in the same array. */
typedef struct formula {
    uint8_t operation;
    uint16_t operands[3];  /* how far back each lies */
    uint32_t offset_bytes; /* of an argument, in the block */
    tenon_type type;       /* of an argument */
    int64_t constant;
    span name; /* of an argument; it points into the text that was read */
} formula;

typedef ARRAY(formula) formula_list;

enum {
    FORMULA_MAX_BYTES = 1024
};

/* Reads a formula from the start of `rest`, and moves past it. It is then the last of `list`. The
 * text is untrusted, and a fault in it is TENON_ERROR_SIGNATURE. */
tenon_status formula_read(span *rest, const signature *kernel, formula_list *list);

/* False if it has no value: it divides by zero, passes 128 bits, or reads a uint64_t that is above
 * INT64_MAX. */
bool formula_evaluate(const formula *it, const uint8_t *block, formula_value *value);

/* Whether every argument that it reads has a value that an int32_t can hold. */
bool formula_has_narrow_arguments(const formula *it, const uint8_t *block);

/* False unless it is a sum of products that fits `flat`. */
bool formula_flatten(const formula *it, sum *flat);

/* Appends ", nx = 3" for each argument that it reads, unless `to` has that one already. */
void formula_add_arguments(text *to, const formula *it, const uint8_t *block);

#endif
