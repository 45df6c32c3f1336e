/* What a running kernel calls: the decision on each of its accesses. */
#ifndef SANITIZER_ACCESS_H
#define SANITIZER_ACCESS_H

#include "image.h"

extern const tn_checks kernel_checks;

/* Runs one share of a kernel under the checks, once its objects are bound. Gives
 * whether it made an atomic add outside all its loops. It may stop. */
bool access_run_kernel(const checked_kernel *kernel, const void *block, tn_share mine);

#endif
