/* y = A x for a CSR matrix, as a plain OpenMP loop. */
#include <stdint.h>

#define REAL_PRODUCT(name, T)                                                                \
    void name(int32_t rows, const int32_t *offsets, const int32_t *indices, const T *values, \
              const T *restrict x, T *restrict y)                                            \
    {                                                                                        \
        _Pragma("omp parallel for") for (int32_t row = 0; row < rows; ++row)                 \
        {                                                                                    \
            T sum = 0;                                                                       \
            for (int32_t k = offsets[row]; k < offsets[row + 1]; ++k)                        \
                sum += values[k] * x[indices[k]];                                            \
            y[row] = sum;                                                                    \
        }                                                                                    \
    }

/* The parts are written out, since C's complex product also tests for NaN. */
#define COMPLEX_PRODUCT(name, R)                                                                 \
    void name(int32_t rows, const int32_t *offsets, const int32_t *indices, const R(*values)[2], \
              const R(*restrict x)[2], R(*restrict y)[2])                                        \
    {                                                                                            \
        _Pragma("omp parallel for") for (int32_t row = 0; row < rows; ++row)                     \
        {                                                                                        \
            R re = 0, im = 0;                                                                    \
            for (int32_t k = offsets[row]; k < offsets[row + 1]; ++k) {                          \
                re += values[k][0] * x[indices[k]][0] - values[k][1] * x[indices[k]][1];         \
                im += values[k][0] * x[indices[k]][1] + values[k][1] * x[indices[k]][0];         \
            }                                                                                    \
            y[row][0] = re;                                                                      \
            y[row][1] = im;                                                                      \
        }                                                                                        \
    }

REAL_PRODUCT(product_f32, float)
REAL_PRODUCT(product_f64, double)
COMPLEX_PRODUCT(product_c64, float)
COMPLEX_PRODUCT(product_c128, double)
