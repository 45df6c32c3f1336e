#include <stdint.h>

void axpy(int64_t n, double a, const double *x, double *y);
void axpy_serial(int64_t n, double a, const double *x, double *y);

void axpy(int64_t n, double a, const double *x, double *y)
{
#pragma omp parallel for schedule(static)
    for (int64_t i = 0; i < n; ++i)
        y[i] += a * x[i];
}

void axpy_serial(int64_t n, double a, const double *x, double *y)
{
    for (int64_t i = 0; i < n; ++i)
        y[i] += a * x[i];
}
