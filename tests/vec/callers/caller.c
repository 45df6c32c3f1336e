#include "callers.h"

#include <complex.h>

void CALLER(tenon_stream *stream, tenon_buffer x)
{
    const double complex alpha = 1234 + 5678 * I;
    double complex sum = 0;
    SET_AND_SUM(stream, x, alpha, sum);
}
