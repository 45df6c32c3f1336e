/* The vec plugin beside cuBLAS or OpenBLAS. This file holds the suite and its data. */
#include "vec.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PERIOD = 1 << 18 /* elements */
};

bool vec_is_double(tenon_type type)
{
    return type == TENON_F64 || type == TENON_C128;
}

double complex vec_value(tenon_type type, const blas_scalar *scalar)
{
    const double re = vec_is_double(type) ? scalar->wide[0] : scalar->narrow[0];
    const double im = vec_is_double(type) ? scalar->wide[1] : scalar->narrow[1];
    return type >= TENON_C64 ? re + I * im : re;
}

const char *vec_row_name(const char *operation, tenon_type type)
{
    static const char *const suffixes[] = {"f32", "f64", "c64", "c128"};
    static char name[64];
    snprintf(name, sizeof name, "vec.%s.%s", operation, suffixes[type - TENON_F32]);
    return name;
}

bool vec_fits(const bench *on, int vectors, tenon_type type, int64_t count)
{
    return (uint64_t)count * tenon_type_size(type) * (uint64_t)vectors <=
           on->info->memory_bytes / 4;
}

const blas *vec_baseline(const bench *on)
{
    static const blas *found;
    static bool looked;
    if (!looked && bench_backend_is(on, "cpu"))
        found = vec_openblas(on);
#ifdef BENCH_CUDA
    if (!looked && bench_backend_is(on, "cuda"))
        found = vec_cublas(on);
#endif
    looked = true;
    return found;
}

vec_twin vec_twin_make(const bench *on, tenon_type type, int64_t count, uint64_t seed)
{
    const blas *baseline = vec_baseline(on);
    const tenon_buffer period =
        bench_random_buffer(on, "period", type, count < PERIOD ? count : PERIOD, seed);
    const size_t bytes = (size_t)period.count * tenon_type_size(type);
    vec_twin twin = {0};
    BENCH_OK(tenon_alloc_filled(on->stream, "vector", type, count, TENON_ARG(0), &twin.buffer));
    for (int64_t first = 0; first < count; first += PERIOD) {
        tenon_buffer part;
        BENCH_OK(tenon_buffer_slice(twin.buffer, first, period.count, &part));
        BENCH_OK(tenon_copy(on->stream, part, period));
    }
    if (baseline) {
        void *host = bench_allocate(bytes);
        BENCH_OK(tenon_download(on->stream, host, period, bytes));
        twin.baseline = baseline->allocate((size_t)count * tenon_type_size(type));
        baseline->copy(twin.baseline, host, bytes);
        for (size_t done = bytes; done < (size_t)count * tenon_type_size(type); done *= 2)
            baseline->copy((char *)twin.baseline + done, twin.baseline, done);
        free(host);
    }
    BENCH_OK(tenon_free(on->stream, period));
    return twin;
}

void vec_twin_free(const bench *on, vec_twin twin)
{
    BENCH_OK(tenon_free(on->stream, twin.buffer));
    if (twin.baseline)
        vec_baseline(on)->release(twin.baseline);
}

static double complex element(tenon_type type, uint64_t seed, int64_t index)
{
    if (type < TENON_C64)
        return bench_random(seed, index);
    return bench_random(seed, 2 * index) + I * bench_random(seed, 2 * index + 1);
}

void vec_verify_dot(tenon_type type, int64_t count, uint64_t x_seed, uint64_t y_seed,
                    double complex found)
{
    const int64_t period = count < PERIOD ? count : PERIOD;
    double complex sum = 0;
    for (int64_t i = 0; i < period; ++i)
        sum += conj(element(type, x_seed, i)) * element(type, y_seed, i);
    const double complex expected = sum * (double)count / (double)period;
    /* A library that sums floats in few lanes is this far out on the longest vectors. */
    const double tolerance = vec_is_double(type) ? 1e-9 : 5e-2;
    bench_verify(cabs(found - expected) <= tolerance * (cabs(expected) + sqrt((double)count)),
                 "a dot of %lld %s gave %g%+gi, not %g%+gi", (long long)count,
                 tenon_type_name(type), creal(found), cimag(found), creal(expected),
                 cimag(expected));
}

BENCH_SUITE(vec)
{
    for (tenon_type type = TENON_F32; type <= TENON_C128; ++type) {
        if (vec_is_double(type) && !on->info->has_fp64)
            continue;
        vec_measure_blas(on, type);
        vec_measure_dots(on, type);
        vec_measure_reproducible(on, type);
    }
    for (int side = 32; side <= 256 && on->info->has_fp64; side *= 2)
        vec_measure_cg(on, side);
}
