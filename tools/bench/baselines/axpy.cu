extern "C" __global__ void axpy(long n, double a, const double *x, double *y)
{
    const long i = (long)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}
