/* Choosing a kernel's variant at the launch. lang/variant/variant.h says what one is.
 *
 * A variant is a struct kernel of its own, with the handle and the signature of the plain one. So
 * once a bound launch names it, nothing else in the core need tell the two apart. */
#ifndef CORE_MODULE_VARIANT_H
#define CORE_MODULE_VARIANT_H

#include "module/bind.h"

/* Reads TENON_VARIANTS, and asks the backend. */
tenon_status variant_find_policy(struct physical *physical);

/* Finds the variant of a kernel that is otherwise ready, if it has one that may be used. */
tenon_status variant_prepare(struct kernel *plain);

/* Null is allowed. */
void variant_release(struct kernel *variant);

/* Changes the launch to its kernel's variant, if that is right for the arguments. The range has at
 * least the kernel's `variant_from`. */
void variant_choose(struct bound_launch *bound);

/* Brings the grid and the hidden argument in line with the other arguments in `block`. False, with
 * nothing changed, if the variant cannot serve those. */
bool variant_fit(const struct kernel *variant, uint8_t *block, tenon_launch_info *info);

#endif
