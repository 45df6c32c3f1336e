/* The everyday suite: plain kernels beside the same algorithms in the device's own language. */
#ifndef BENCH_EVERYDAY_EVERYDAY_H
#define BENCH_EVERYDAY_EVERYDAY_H

#include "baselines/everyday_call.h"
#include "bench.h"

/* Where a problem's data lie, which decides its size. */
typedef enum everyday_scale {
    IN_CACHE,
    IN_MEMORY,
    ON_GPU,
    SCALES
} everyday_scale;

typedef enum everyday_form {
    POINTWISE, /* TN_FOR over the points, or the inner ones */
    STREAMING, /* pointwise, and what CUB's DeviceTransform does */
    TILED,     /* a group for each tile */
    BINNED,    /* a group for each batch, and BINS counts as the output */
    SUMMED,    /* one result, whose rounding depends on the order */
    SELECTED   /* one result, which is exact */
} everyday_form;

typedef struct everyday_input {
    int per_point;    /* 0 if the kernel has no such input */
    double low, high; /* the bounds of random values, unless `value` gives them */
    double (*value)(int64_t points, int64_t index);
    bool indices; /* whether it holds int32_t in place of reals */
} everyday_input;

/* A kernel takes its extents, its scalar unless that is 0, its inputs, and then its output. */
typedef struct everyday_kernel {
    const char *name;
    everyday_form form;
    int border;                 /* the points at each end of an axis that are only read */
    int64_t extents[SCALES][3]; /* 0 for an axis that it lacks */
    everyday_input inputs[MOST_INPUTS];
    int outputs_per_point; /* 0 if the form gives the output's size */
    double scalar;
} everyday_kernel;

/* It ends with a null name. */
extern const everyday_kernel everyday_kernels[];

/* One kernel at one size and type, with its data. */
typedef struct everyday_problem {
    const bench *on;
    const everyday_kernel *kernel;
    tenon_type type;
    int64_t extents[3], points;
    tenon_buffer inputs[MOST_INPUTS], output, expected;
    int input_count;
    double bytes; /* of one run, counting each input and output once */
    tenon_kernel *entry;
    tenon_range range;
    tenon_arg args[3 + 1 + MOST_INPUTS + 1];
    size_t arg_count;
} everyday_problem;

int64_t everyday_points(const everyday_kernel *kernel, everyday_scale scale);
everyday_problem everyday_begin(const bench *on, const everyday_kernel *kernel,
                                everyday_scale scale, tenon_type type);
void everyday_end(everyday_problem *problem);

/* Launches Tenon's kernel `repeats` times, and waits. */
void everyday_launch(const everyday_problem *problem, int64_t repeats);

/* Ends the program unless one launch gives what `expected` holds, to rounding. */
void everyday_verify(const everyday_problem *problem, const char *row);

typedef enum everyday_build {
    OPENMP,
    OPENMP_OFAST,
    CUDA,
    BUILDS
} everyday_build;

typedef struct everyday_baseline {
    everyday_repeater *repeat;
    everyday_function *function;
    everyday_call call;
} everyday_baseline;

/* The library of baselines, which is built at the first call. Null if it cannot be. */
void *everyday_library(const bench *on, everyday_build build, tenon_type type);

/* The library's function for a problem, whose name ends in `suffix`, set to work on the problem's
 * own buffers. It has been run once, to fill `expected`. */
everyday_baseline everyday_baseline_for(const everyday_problem *problem, void *library,
                                        const char *suffix);
void everyday_baseline_run(const everyday_baseline *baseline, int64_t repeats);

/* Fills `expected` from the OpenMP baseline, for a device that has no baseline of its own. */
void everyday_expect_from_host(const everyday_problem *problem);

/* Sets the size of this thread's OpenMP teams, for the cpu backend and the baselines alike. */
void everyday_set_threads(int threads);

static inline const char *everyday_type_name(tenon_type type)
{
    return type == TENON_F32 ? "f32" : "f64";
}

#endif
