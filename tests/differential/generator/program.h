/* Random kernels that are valid C, free of undefined behaviour, and within the dialect's rules.
 *
 * A kernel computes only with operations that every device rounds correctly, so that it takes the
 * same branches everywhere. It stores values along the way, in statements called probes. Functions
 * such as sin appear only as the last operation before a probe, which then has a tolerance. */
#ifndef TESTS_DIFFERENTIAL_GENERATOR_PROGRAM_H
#define TESTS_DIFFERENTIAL_GENERATOR_PROGRAM_H

#include "support/support.h"

enum {
    PROGRAM_GROUPS = 8,
    PROGRAM_ITEMS = 12,
    PROGRAM_VISITS = PROGRAM_GROUPS * PROGRAM_ITEMS, /* n, and the length of each input */
    PROGRAM_MAX_PROBES = 512
};

/* Probe p of visit v is element p * PROGRAM_VISITS + v of one of the two outputs. */
typedef struct probe {
    int line;
    double tolerance; /* relative; 0 if the bits must agree */
    double least;     /* with a tolerance, differences below this do not count */
} probe;

/* The kernel is
 *
 *     k(int64_t n, const uint64_t *integers, const double *reals,
 *       uint64_t *integer_probes, double *real_probes, const uint64_t *before_, uint64_t *after_)
 *
 * and one that reduces has two more parameters, a uint64_t result and a double result. A visit uses
 * only its own element of before_ and after_, so they may be one buffer. */
typedef struct program {
    const char *source;
    tenon_range range;
    bool reduces;
    probe probes[PROGRAM_MAX_PROBES];
    int probe_count;
    uint64_t integers[PROGRAM_VISITS];
    double reals[PROGRAM_VISITS];
} program;

/* A seed gives the same program on every machine. It lasts until the next call. */
const program *program_generate(uint64_t seed);

#endif
