/* Building the baselines on the machine that runs them, and calling them. */
#include "everyday/everyday.h"

#include <dlfcn.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

BENCH_SOURCE(everyday_openmp_text, "everyday.c");
BENCH_SOURCE(everyday_cuda_text, "everyday.cu");
BENCH_SOURCE(everyday_call_text, "everyday_call.h");
BENCH_SOURCE(everyday_formulas_text, "everyday_formulas.h");

static void *build_library(const bench *on, everyday_build build, tenon_type type)
{
    const char *real = type == TENON_F32 ? "-DREAL=float" : "-DREAL=double";
    /* One of the start files of -Ofast would make the whole process flush denormals. */
    const char *const ofast[] = {
        "cc", "-Ofast", "-march=native", "-nostartfiles", "-fopenmp", "-fPIC", real, NULL};
    const bench_file files[] = {build == CUDA ? (bench_file){"everyday.cu", everyday_cuda_text}
                                              : (bench_file){"everyday.c", everyday_openmp_text},
                                {"everyday_call.h", everyday_call_text},
                                {"everyday_formulas.h", everyday_formulas_text},
                                {0}};
    void *library = build == CUDA     ? bench_build_cuda(on, real, files)
                    : build == OPENMP ? bench_build_openmp(real, files)
                                      : bench_build(ofast, files);
    volatile double smallest = DBL_MIN;
    bench_verify(smallest / 2 > 0, "loading a baseline made the process flush denormals");
    return library;
}

void *everyday_library(const bench *on, everyday_build build, tenon_type type)
{
    static void *libraries[BUILDS][2];
    static bool failed[BUILDS];
    void **library = &libraries[build][type == TENON_F64];
    if (!*library && !failed[build]) {
        *library = build_library(on, build, type);
        failed[build] = !*library;
        bench_verify(*library || build == CUDA, "cc cannot build the everyday baselines");
        if (!*library)
            bench_skip("everyday CUDA", "it needs nvcc, with a CUB that has DeviceTransform");
    }
    return *library;
}

static everyday_baseline without_data(const everyday_problem *problem, void *library,
                                      const char *suffix)
{
    everyday_baseline self = {.call = {.nx = problem->extents[0],
                                       .ny = problem->extents[1],
                                       .nz = problem->extents[2],
                                       .scalar = problem->kernel->scalar,
                                       .device = (int)problem->on->info->index}};
    bench_find(library, &self.repeat, "everyday_repeat");
    bench_find(library, &self.function, "everyday_%s%s", problem->kernel->name, suffix);
    return self;
}

void everyday_baseline_run(const everyday_baseline *baseline, int64_t repeats)
{
    const char *failure = baseline->repeat(baseline->function, &baseline->call, repeats);
    bench_verify(!failure, "an everyday baseline failed: %s", failure);
}

everyday_baseline everyday_baseline_for(const everyday_problem *problem, void *library,
                                        const char *suffix)
{
    const bench *on = problem->on;
    everyday_baseline self = without_data(problem, library, suffix);
    for (int i = 0; i < problem->input_count; ++i)
        self.call.in[i] = bench_address(on, problem->inputs[i]);
    self.call.out = bench_address(on, problem->expected);
    BENCH_OK(tenon_fill(on->stream, problem->expected, TENON_ARG(0)));
    BENCH_OK(tenon_sync(on->stream));
    everyday_baseline_run(&self, 1);
    self.call.out = bench_address(on, problem->output);
    return self;
}

void everyday_expect_from_host(const everyday_problem *problem)
{
    const bench *on = problem->on;
    everyday_baseline host = without_data(problem, everyday_library(on, OPENMP, problem->type), "");
    for (int i = 0; i < problem->input_count; ++i)
        host.call.in[i] = bench_host_copy(on, problem->inputs[i]);
    host.call.out = bench_host_copy(on, problem->expected);
    everyday_baseline_run(&host, 1);
    BENCH_OK(
        tenon_upload(on->stream, problem->expected, host.call.out, bench_bytes(problem->expected)));
    for (int i = 0; i < problem->input_count; ++i)
        free((void *)host.call.in[i]);
    free(host.call.out);
}

/* The backend and the baselines may come from different compilers, each with its own runtime. */
void everyday_set_threads(int threads)
{
    static const char *const runtimes[] = {"libgomp.so.1", "libomp.so.5", "libomp.so"};
    bool found = false;
    for (size_t i = 0; i < sizeof runtimes / sizeof *runtimes; ++i) {
        void *runtime = dlopen(runtimes[i], RTLD_NOW | RTLD_NOLOAD);
        void *address = runtime ? dlsym(runtime, "omp_set_num_threads") : NULL;
        void (*set)(int) = NULL;
        memcpy(&set, &address, sizeof address);
        if (set) {
            set(threads);
            found = true;
        }
        if (runtime)
            dlclose(runtime);
    }
    bench_verify(found, "the OpenMP runtime is unknown, so its threads cannot be limited");
}
