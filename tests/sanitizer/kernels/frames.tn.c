/* Helpers that are called through a pointer have frames of their own, which use the same stack. */
#include "case.h"

#ifdef TN_BACKEND_CPU
TN_FN double small_frame(double value)
{
    const double own[3] = {value, value, value}, *first = own;
    return *first;
}

TN_FN double large_frame(double value)
{
    double own[60] = {value}, sum = 0;
    for (const double *next = own; next < own + 60; ++next)
        sum += *next;
    return sum;
}

CASE(helpers_through_a_pointer)
{
    TN_FOR(i, n) {
        double (*const helper)(double) = i % 2 ? large_frame : small_frame;
        y[i] = helper(x[i]);
    }
}
#endif
