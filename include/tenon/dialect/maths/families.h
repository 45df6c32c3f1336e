/* The families of functions that the source needs for the type TN_R. Include maths.h, not this. */
#include <tenon/dialect/maths/exact.h>

#if TN_MATHS_FUSED && (defined(TN_CALLS_ELEMENTARY_float) || \
                       (defined(TN_CALLS_ELEMENTARY_double) && TN_EITHER_(0, 1)))
#include <tenon/dialect/maths/constants.h>
#include <tenon/dialect/maths/polynomials.h>

#include <tenon/dialect/maths/exponentials.h>
#include <tenon/dialect/maths/logarithms.h>

#include <tenon/dialect/maths/arcs.h>
#include <tenon/dialect/maths/powers.h>
#endif

#if TN_MATHS_FUSED && ((defined(TN_CALLS_CIRCULAR_float) && TN_EITHER_(1, 0)) || \
                       (defined(TN_CALLS_CIRCULAR_double) && TN_EITHER_(0, 1)))
#include <tenon/dialect/maths/constants.h>
#include <tenon/dialect/maths/polynomials.h>

#include <tenon/dialect/maths/angles.h>

#include <tenon/dialect/maths/circular.h>
#endif
