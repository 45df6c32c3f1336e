/* The groups of rows, their targets and their means. */
#include "everyday/everyday.h"

#include <stdio.h>

enum {
    RIVALS = 2
};

/* A baseline, and what is asked of Tenon beside it. */
typedef struct rival {
    const char *name;
    const char *tag;    /* in its rows' names */
    const char *suffix; /* of its functions' names */
    everyday_build build;
    bool streaming_only;
    double row_target, mean_target;
} rival;

static const rival cpu_rivals[RIVALS] = {
    {"OpenMP simd, libmvec", "", "", OPENMP, false, 0.7, 0.95},
    {"OpenMP simd, -Ofast", ".ofast", "", OPENMP_OFAST, false, 0, 0}};
static const rival cuda_rivals[RIVALS] = {
    {"everyday CUDA", "", "", CUDA, false, 0.97, 1},
    {"CUB DeviceTransform", ".cub", "_cub", CUDA, true, 0.97, 0}};

typedef struct group {
    const char *name;
    everyday_scale scale;
    const rival *rivals; /* null if Tenon runs alone */
    bool one_core;
    bench_mean means[RIVALS];
    bool partial[RIVALS]; /* whether a row was left out, so that the mean is not the group's */
} group;

typedef struct sides {
    const everyday_problem *problem;
    everyday_baseline baseline;
} sides;

static void run_tenon(void *context, int64_t repeats)
{
    everyday_launch(((sides *)context)->problem, repeats);
}

static void run_baseline(void *context, int64_t repeats)
{
    everyday_baseline_run(&((sides *)context)->baseline, repeats);
}

static void measure_row(group *rows, int which, const everyday_problem *problem, void *library,
                        const char *name)
{
    const bench *on = problem->on;
    sides both = {.problem = problem};
    bench_row row = {.name = name,
                     .size = problem->points,
                     .tenon = {.run = run_tenon, .bytes = problem->bytes},
                     .context = &both,
                     .mean = &rows->means[which]};
    if (rows->one_core)
        everyday_set_threads(1);
    if (library) {
        const rival *against = &rows->rivals[which];
        both.baseline = everyday_baseline_for(problem, library, against->suffix);
        row.baseline = (bench_side){.name = against->name, .run = run_baseline};
        row.target = against->row_target;
    } else {
        everyday_expect_from_host(problem);
    }
    bench_measure(&row);
    everyday_verify(problem, name);
    if (rows->one_core)
        everyday_set_threads((int)on->info->compute_units);
}

static void measure_kernel(const bench *on, group *rows, const everyday_kernel *kernel,
                           tenon_type type)
{
    const everyday_scale scale = bench_is_quick() ? IN_CACHE : rows->scale;
    everyday_problem problem = {0};
    for (int which = 0; which < (rows->rivals ? RIVALS : 1); ++which) {
        const rival *against = rows->rivals ? &rows->rivals[which] : NULL;
        if (against && against->streaming_only && kernel->form != STREAMING)
            continue;
        char name[96];
        snprintf(name, sizeof name, "everyday.%s.%s%s.%s", rows->name, kernel->name,
                 against ? against->tag : "", everyday_type_name(type));
        if (!bench_wants(name, everyday_points(kernel, scale)) ||
            (type == TENON_F64 && !on->info->has_fp64)) {
            rows->partial[which] = true;
            continue;
        }
        void *library = against ? everyday_library(on, against->build, type) : NULL;
        if (!library && which > 0)
            continue;
        if (!problem.kernel)
            problem = everyday_begin(on, kernel, scale, type);
        measure_row(rows, which, &problem, library, name);
    }
    if (problem.kernel) {
        everyday_end(&problem);
        BENCH_OK(tenon_pool_trim(on->device));
    }
}

static void measure_group(const bench *on, group rows)
{
    for (const everyday_kernel *kernel = everyday_kernels; kernel->name; ++kernel) {
        measure_kernel(on, &rows, kernel, TENON_F32);
        measure_kernel(on, &rows, kernel, TENON_F64);
    }
    for (int which = 0; which < RIVALS; ++which) {
        if (rows.partial[which] || rows.means[which].rows == 0)
            continue;
        const rival against = rows.rivals ? rows.rivals[which] : (rival){.name = "", .tag = ""};
        char name[96];
        snprintf(name, sizeof name, "everyday.%s.mean%s", rows.name, against.tag);
        bench_report_mean(&rows.means[which], name, against.name, against.mean_target);
    }
}

BENCH_SUITE(everyday)
{
    if (bench_backend_is(on, "sanitizer"))
        return;
    if (on->info->kind == TENON_DEVICE_GPU) {
        const rival *rivals = bench_backend_is(on, "cuda") ? cuda_rivals : NULL;
        measure_group(on, (group){.name = "gpu", .scale = ON_GPU, .rivals = rivals});
        return;
    }
    const rival *rivals = bench_backend_is(on, "cpu") ? cpu_rivals : NULL;
    if (rivals)
        measure_group(
            on, (group){.name = "cache", .scale = IN_CACHE, .rivals = rivals, .one_core = true});
    measure_group(on, (group){.name = "memory", .scale = IN_MEMORY, .rivals = rivals});
}
