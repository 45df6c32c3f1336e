/* The families of functions that the source calls with the type TN_R. Include maths.h, not this. */
#include <tenon/dialect/maths/exact.h>

#if TN_MATHS_FUSED && TN_EITHER_(TN_CALLS_ELEMENTARY_float, TN_CALLS_ELEMENTARY_double)
#include <tenon/dialect/maths/constants.h>
#include <tenon/dialect/maths/polynomials.h>

#include <tenon/dialect/maths/exponentials.h>
#include <tenon/dialect/maths/logarithms.h>

#include <tenon/dialect/maths/arcs.h>
#include <tenon/dialect/maths/powers.h>
#endif

#if TN_MATHS_FUSED && TN_EITHER_(TN_CALLS_CIRCULAR_float, TN_CALLS_CIRCULAR_double)
#include <tenon/dialect/maths/constants.h>
#include <tenon/dialect/maths/polynomials.h>

#include <tenon/dialect/maths/huge_angles.h>

#include <tenon/dialect/maths/circular.h>
#endif
