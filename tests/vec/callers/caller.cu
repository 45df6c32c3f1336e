#include "callers.h"

#include <cuComplex.h>
#include <thrust/complex.h>

extern "C" void CALLER(tenon_stream *stream, tenon_buffer x)
{
    thrust::complex<double> sum;
    SET_AND_SUM(stream, x, thrust::complex<double>(1234, 5678), sum);
    cuDoubleComplex plain_sum = make_cuDoubleComplex(0, 0);
    SET_AND_SUM(stream, x, make_cuDoubleComplex(1234, 5678), plain_sum);
}
