/* The kernels of this folder are the cases of tests/sanitizer/kernels.c, which reads their text.
 *
 * Each is launched with n = 1000 and three buffers of 1000 doubles: x holds 0, 1, 2 and so on, y
 * holds zeros, and nothing has written z. The comments above a case say what must come of it:
 *
 *     says: TEXT     the report holds this text; a case that says nothing must not be reported
 *     here           the report names this line
 */
#include <tenon/kernel.h>

/* Hides an extent from the check of a launch, which would refuse the case before it ran. */
TN_FN int64_t unseen(int64_t n)
{
    return (int64_t)(double)n;
}

#define CASE(name)                                                                             \
    TN_KERNEL(name, (int64_t n, TN_GLOBAL const double *x, TN_GLOBAL double *y,                \
                     TN_GLOBAL double *z))

TN_FN void put(TN_GLOBAL double *to, double value)
{
    *to = value;
}

TN_FN void add(TN_GLOBAL double *to, double value)
{
    (void)tn_atomic_add(to, value);
}
