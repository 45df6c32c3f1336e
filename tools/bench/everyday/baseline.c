/* Building the baselines on the machine that runs them, and calling them. */
#include "everyday/everyday.h"

#include <dlfcn.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

BENCH_SOURCE(everyday_openmp_text, "everyday.c");
BENCH_SOURCE(everyday_cuda_text, "everyday.cu");
BENCH_SOURCE(everyday_call_text, "everyday_call.h");
BENCH_SOURCE(everyday_formulas_text, "everyday_formulas.h");

static void *build_library(const bench *on, everyday_build build, tenon_type type)
{
    const char *real = type == TENON_F32 ? "-DREAL=float" : "-DREAL=double";
    const char *nvcc = access(BENCH_NVCC, X_OK) == 0 ? BENCH_NVCC : "nvcc";
    const char *const *commands[BUILDS] = {
        [OPENMP] = (const char *[]){"cc", "-O3", "-march=native", "-fno-math-errno",
                                    "-fno-trapping-math", "-fopenmp", "-fPIC", real, NULL},
        /* One of the start files of -Ofast would make the whole process flush denormals. */
        [OPENMP_OFAST] = (const char *[]){"cc", "-Ofast", "-march=native", "-nostartfiles",
                                          "-fopenmp", "-fPIC", real, NULL},
        /* Without unique symbols, the two types' libraries share none of CUB's static state. */
        [CUDA] = (const char *[]){nvcc, "-O3", "-std=c++17", "-arch", on->info->arch,
                                  "-Xcompiler=-fPIC,-fno-gnu-unique", real, NULL}};
    const bench_file files[] = {build == CUDA ? (bench_file){"everyday.cu", everyday_cuda_text}
                                              : (bench_file){"everyday.c", everyday_openmp_text},
                                {"everyday_call.h", everyday_call_text},
                                {"everyday_formulas.h", everyday_formulas_text},
                                {0}};
    void *library = bench_build(commands[build], files);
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

/* Stores the address of everyday_NAMESUFFIX in the function pointer at `function`. */
static void find(void *library, const char *name, const char *suffix, void *function)
{
    char symbol[64];
    snprintf(symbol, sizeof symbol, "everyday_%s%s", name, suffix);
    void *address = dlsym(library, symbol);
    bench_verify(address != NULL, "the baselines lack %s", symbol);
    memcpy(function, &address, sizeof address);
}

static everyday_baseline without_data(const everyday_problem *problem, void *library,
                                      const char *suffix)
{
    everyday_baseline self = {.call = {.nx = problem->extents[0],
                                       .ny = problem->extents[1],
                                       .nz = problem->extents[2],
                                       .scalar = problem->kernel->scalar,
                                       .device = (int)problem->on->info->index}};
    find(library, "repeat", "", &self.repeat);
    find(library, problem->kernel->name, suffix, &self.function);
    return self;
}

void everyday_baseline_run(const everyday_baseline *baseline, int64_t repeats)
{
    const char *failure = baseline->repeat(baseline->function, &baseline->call, repeats);
    bench_verify(!failure, "an everyday baseline failed: %s", failure);
}

static void *address_of(const bench *on, tenon_buffer buffer)
{
    void *address = NULL;
    BENCH_OK(tenon_buffer_native(on->stream, buffer, &address, NULL));
    return address;
}

everyday_baseline everyday_baseline_for(const everyday_problem *problem, void *library,
                                        const char *suffix)
{
    const bench *on = problem->on;
    everyday_baseline self = without_data(problem, library, suffix);
    for (int i = 0; i < problem->input_count; ++i)
        self.call.in[i] = address_of(on, problem->inputs[i]);
    self.call.out = address_of(on, problem->expected);
    BENCH_OK(tenon_fill(on->stream, problem->expected, TENON_ARG(0)));
    BENCH_OK(tenon_sync(on->stream));
    everyday_baseline_run(&self, 1);
    self.call.out = address_of(on, problem->output);
    return self;
}

static void *host_copy(const bench *on, tenon_buffer buffer)
{
    void *copy = bench_allocate(everyday_bytes(buffer));
    BENCH_OK(tenon_download(on->stream, copy, buffer, everyday_bytes(buffer)));
    return copy;
}

void everyday_expect_from_host(const everyday_problem *problem)
{
    const bench *on = problem->on;
    everyday_baseline host = without_data(problem, everyday_library(on, OPENMP, problem->type), "");
    for (int i = 0; i < problem->input_count; ++i)
        host.call.in[i] = host_copy(on, problem->inputs[i]);
    host.call.out = host_copy(on, problem->expected);
    everyday_baseline_run(&host, 1);
    BENCH_OK(tenon_upload(on->stream, problem->expected, host.call.out,
                          everyday_bytes(problem->expected)));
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
