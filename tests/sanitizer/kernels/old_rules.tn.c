/* Helpers that the rules of Tenon 1.0 allow, and that no compiler can inline. */
#define TN_LANGUAGE_1_0
#include "case.h"

#include <math.h>
#include <stdarg.h>

TN_FN double factorial(int64_t k)
{
    return k < 2 ? 1 : (double)k * factorial(k - 1);
}

TN_FN double first_of(int count, ...)
{
    va_list rest;
    va_start(rest, count);
    const double first = va_arg(rest, double);
    va_end(rest);
    return first;
}

CASE(recursive_and_variadic_helpers)
{
    TN_FOR(i, n) y[i] = sqrt(factorial(i % 9)) + first_of(1, x[i]);
}

TN_FN double sum_to(TN_GLOBAL const double *x, int64_t last)
{
    return last < 0 ? 0 : x[last] + sum_to(x, last - 1); /* here */
}

/* says: reads x[1000], outside the buffer */
CASE(overrun_in_a_recursive_helper)
{
    TN_FOR(i, 1) y[i] = sum_to(x, n);
}
