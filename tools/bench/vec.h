/* What the vec suite's files share: a vendor's BLAS behind one interface, and the data. */
#ifndef BENCH_VEC_H
#define BENCH_VEC_H

#include "bench.h"

typedef enum blas_routine {
    BLAS_DOT,
    BLAS_NORM,
    BLAS_AXPY,
    BLAS_SCALE,
    BLAS_ROUTINES
} blas_routine;

/* A host scalar of any floating type. */
typedef union blas_scalar {
    float narrow[2];
    _Alignas(16) double wide[2];
} blas_scalar;

/* dot and norm read x (and y) into `scalar`; axpy and scale change y by it. */
typedef struct blas_call {
    blas_routine routine;
    tenon_type type;
    int count;
    void *x, *y;
    blas_scalar scalar;
} blas_call;

typedef struct blas {
    const char *name;
    void *(*allocate)(size_t bytes);
    void (*release)(void *memory);
    /* Copies between its memory and the host's, or within its own, after all earlier work. */
    void (*copy)(void *to, const void *from, size_t bytes);
    /* Waits only for a result. */
    void (*run)(blas_call *call);
    void (*wait)(void);
    tenon_stream *stream; /* its own, as Tenon has adopted it; null if it has none */
} blas;

/* The baseline for the device, or null. */
const blas *vec_baseline(const bench *on);
const blas *vec_cublas(const bench *on);
const blas *vec_openblas(const bench *on);

/* The same random numbers on both sides. They repeat, so that huge ones are quick to make. */
typedef struct vec_twin {
    tenon_buffer buffer;
    void *baseline; /* null if there is no baseline */
} vec_twin;

/* `count` is a power of two. */
vec_twin vec_twin_make(const bench *on, tenon_type type, int64_t count, uint64_t seed);
void vec_twin_free(const bench *on, vec_twin twin);

/* Ends the program unless `found` is the dot of the first `count` elements of two such vectors. */
void vec_verify_dot(tenon_type type, int64_t count, uint64_t x_seed, uint64_t y_seed,
                    double _Complex found);

/* Whether so many vectors, on each side, leave the device room to spare. */
bool vec_fits(const bench *on, int vectors, tenon_type type, int64_t count);

bool vec_is_double(tenon_type type);
double _Complex vec_value(tenon_type type, const blas_scalar *scalar);

/* Such as "vec.dot.f64"; valid until the next call. */
const char *vec_row_name(const char *operation, tenon_type type);

/* The parts of the suite. */
void vec_measure_blas(const bench *on, tenon_type type);
void vec_measure_dots(const bench *on, tenon_type type);
void vec_measure_reproducible(const bench *on, tenon_type type);
void vec_measure_cg(const bench *on, int side);

#endif
