/* A test of bounds at the top of a visit, such as "if (x + i < nx && y + j < ny)" round all of it,
 * or "if (x + i >= nx) continue;". The indices that pass are consecutive, so a run can be cut down
 * to them, and its vectors need no masks. */
#ifndef CORE_LANG_SIMD_GUARD_H
#define CORE_LANG_SIMD_GUARD_H

#include "lang/simd/survey.h"

/* Takes such a test out of the visit, and gives statements that cut the run instead. They are empty
 * if there is none. */
const char *guard_hoist(const unit *source, const survey *visit);

#endif
