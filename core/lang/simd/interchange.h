/* Interchanging a visit's inner loops with the loop over the lanes, which so becomes innermost:
 *
 *     for each lane {                    for each lane { float s = 0; kept[lane] = s; }
 *         float s = 0;                   for (k = 0; k < m; ++k)
 *         for (k = 0; k < m; ++k)   =>       for each lane { kept[lane] += ...; }
 *             s += ...;                  for each lane { y[i] = kept[lane]; }
 *         y[i] = s;
 *     }
 *
 * A variable that later stages need is kept for each lane. One that is a formula of the index is
 * declared again instead, so that the compiler still sees which addresses are contiguous. */
#ifndef CORE_LANG_SIMD_INTERCHANGE_H
#define CORE_LANG_SIMD_INTERCHANGE_H

#include "lang/simd/survey.h"

enum {
    INTERCHANGE_LANES = 256
};

/* Statements that become one loop over the lanes. */
typedef struct stage {
    token *first, *last;
    const char *before, *after; /* what each lane does round them */
    bool may_continue;          /* nothing follows it in the loop that holds it */
} stage;

typedef struct staging {
    const char *arrays; /* declarations, to stand before the loop */
    stage *stages;
    size_t count;
} staging;

/* Cuts a visit at its interchanged loops, so a visit without any is one stage. No token changes.
 * False if it cannot be done. */
bool interchange_plan(const unit *source, const survey *visit, staging *plan);

#endif
