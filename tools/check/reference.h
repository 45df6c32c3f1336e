/* What each generic function should give, from the C library in long double, and how closely. */
#ifndef CHECK_REFERENCE_H
#define CHECK_REFERENCE_H

#include "number.h"

typedef struct reference_rule {
    const char *name;
    int operation;    /* a check_operation */
    int forms;        /* how many of check_form it has */
    double real_ulps; /* the bounds that docs/kernels.md states */
    double complex_ulps;
    bool by_modulus; /* complex errors are in ulps of the modulus, not of each part */
} reference_rule;

extern const reference_rule reference_rules[];
extern const size_t reference_rule_count;

typedef struct reference_sample {
    tenon_type type;
    int form;
    number a, b, c;
} reference_sample;

number reference_value(const reference_rule *rule, reference_sample sample);

/* The error in ulps of `found`: infinite if it is a NaN or not one wrongly, and 0 where the rule
 * promises nothing. A device that `flushes` treats subnormal numbers as zero. */
double reference_error(const reference_rule *rule, reference_sample sample, number found,
                       bool flushes);

/* The same for any real number, on a device that keeps subnormals. */
double reference_real_error(tenon_type type, long double found, long double exact);

#endif
