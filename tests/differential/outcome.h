/* What a random kernel computes, on the host and on a device. */
#ifndef TESTS_DIFFERENTIAL_OUTCOME_H
#define TESTS_DIFFERENTIAL_OUTCOME_H

#include "generator/program.h"

typedef struct outcome {
    uint64_t integers[PROGRAM_MAX_PROBES * PROGRAM_VISITS];
    double reals[PROGRAM_MAX_PROBES * PROGRAM_VISITS];
    uint64_t after[PROGRAM_VISITS];
    uint64_t total;
    double extreme;
} outcome;

/* Whether the kernel's before_ and after_ are one buffer. */
typedef enum placement {
    APART,
    IN_PLACE,
    PLACEMENTS
} placement;

/* Compiles the file at `path` with cc and the dialect in host/, and runs it. Undefined behaviour,
 * which is a fault of the generator, traps. */
void outcomes_on_host(const program *it, const char *path, outcome results[PLACEMENTS]);

void outcome_on_device(const program *it, tenon_device *device, tenon_module *module, placement how,
                       outcome *result);

/* Prints the first probes and the results that differ. */
bool outcomes_agree(const program *it, const char *path, const outcome *found,
                    const outcome *expected);

#endif
