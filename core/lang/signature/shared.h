/* A kernel's arrays in dynamic shared memory. Each is one line among the unit's requirements:
 *
 *     shared smooth tile 8 nx + 2 @ heat.tn.c:14
 *
 * That is the kernel, the array, the bytes of one element along its first axis, and its first
 * extent. A kernel's lines are together, in the order of its hidden parameters. */
#ifndef CORE_LANG_SIGNATURE_SHARED_H
#define CORE_LANG_SIGNATURE_SHARED_H

#include "lang/signature/formula.h"

enum {
    SHARED_ALIGNMENT = 16 /* of each array */
};

typedef struct dynamic_array {
    const signature *kernel;
    span name, extent, place; /* in the text that was read */
    uint32_t row_bytes;
    uint32_t formula_index; /* of the extent */
} dynamic_array;

static inline uint64_t shared_round_up(uint64_t bytes)
{
    return (bytes + SHARED_ALIGNMENT - 1) / SHARED_ALIGNMENT * SHARED_ALIGNMENT;
}

/* Reads what stands between the kernel's name and the place, for `read->kernel`. The text is
 * untrusted, and a fault in it is TENON_ERROR_SIGNATURE. */
tenon_status dynamic_array_read(span rest, formula_list *formulas, dynamic_array *read);

#endif
