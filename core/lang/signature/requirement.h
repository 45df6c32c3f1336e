/* What a unit's kernels require of a launch's arguments, a requirement to a line:
 *
 *     declared diffuse tn_count(u) >= p.nx * p.ny @ heat.tn.c:12
 *     declared diffuse p.nx % 4 == 0 @ heat.tn.c:13
 *     inferred axpy tn_count(x) >= n if n > 0 @ blas.tn.c:6
 *
 * A kernel's lines are together, with the declared ones first. lang/extents writes them, and a
 * plugin or cache entry stores them beside the unit's manifest. The lines of shared.h and of
 * variant.h follow them. */
#ifndef CORE_LANG_SIGNATURE_REQUIREMENT_H
#define CORE_LANG_SIGNATURE_REQUIREMENT_H

#include "lang/signature/shared.h"
#include "lang/signature/variant.h"

#define NO_BUFFER UINT32_MAX

typedef struct requirement {
    uint32_t buffer; /* the index of the parameter whose count is bounded, or NO_BUFFER */
    bool is_flat;    /* the least count is `flat` */
    bool is_word;    /* and that is one int64_t argument, its first factor */
    bool is_declared;
    sum flat;
    const formula *formula; /* the least count; or with NO_BUFFER, what must be true */
    const formula *guard;   /* if not null, nothing is required unless this is true */
    const signature *kernel;
    span condition, place; /* in the text that was read */
    uint32_t formula_index, guard_index;
} requirement;

/* The requirements of one kernel. */
typedef struct requirement_range {
    const requirement *first, *end;
} requirement_range;

typedef struct requirements {
    ARRAY(requirement) all;
    formula_list formulas;
    requirement_range *of_kernel; /* for each of the manifest's */
    variant_shape *variants;      /* likewise */
    ARRAY(dynamic_array) arrays;
    const dynamic_array **first_arrays; /* for each kernel, the first of its `shared_count` */
} requirements;

/* The text is untrusted, and must outlive `parsed`, as must the manifest. A fault is
 * TENON_ERROR_SIGNATURE. The caller releases `parsed` either way. */
tenon_status requirements_parse(span lines, const manifest *declared, requirements *parsed);

/* Appends the front end's lines to `to`, less the inferred ones and the variants that do not fit
 * the manifest. That happens where a name is a macro which only the vendor's compiler knows. A
 * declared one, or an array, that does not fit is TENON_ERROR_SIGNATURE. */
tenon_status requirements_add_fitting(text *to, span lines, const manifest *declared);

/* All zero is allowed. */
void requirements_release(requirements *parsed);

/* Those that still hold when an override replaces the kernel: what was inferred from the kernel's
 * body says nothing of another. */
requirement_range requirements_declared(requirement_range all);

/* The most elements that a declaration asks of the buffer, for arguments that meet them all. False
 * if none names it. */
bool requirements_declared_count(requirement_range all, uint32_t buffer, const uint8_t *block,
                                 int64_t *count);

/* `count` is that of the requirement's buffer. A formula without a value fails a declared
 * requirement. It passes an inferred one, which is then no longer certain. */
bool requirement_is_met(const requirement *it, const uint8_t *block, int64_t count);

#endif
