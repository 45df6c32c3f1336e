/* The kernels' requirements in the report of tenon_inspect. */
#ifndef CORE_LOADER_INSPECT_REQUIREMENTS_H
#define CORE_LOADER_INSPECT_REQUIREMENTS_H

#include "lang/signature/requirement.h"
#include "loader/inspect/report.h"

/* A kernel as one unit has it. Its `archs` is that unit's tag. */
typedef struct unit_kernel {
    tenon_kernel_info info;
    bool overrides;
} unit_kernel;

void requirements_report(void *root, unit_kernel *kernel, requirement_range range);

/* Gives the first of the entries, which are of one kernel and in order of their tags, what holds
 * for any of them. */
void requirements_merge(void *root, unit_kernel *const *entries, size_t count);

#endif
