/* Timing each problem beside its baseline, and comparing their outputs. */
#include "cooperative/cooperative.h"

#include <stdio.h>
#include <stdlib.h>

BENCH_SOURCE(cooperative_openmp_text, "cooperative.c");
BENCH_SOURCE(cooperative_cuda_text, "cooperative.cu");
BENCH_SOURCE(cooperative_call_text, "cooperative_call.h");

/* A library of baselines. If it has no target it is not timed, and only gives the right answers,
 * from copies of the data on the host. */
typedef struct rival {
    void *library;
    const char *name;
    double target;
} rival;

typedef struct sides {
    const bench *on;
    tenon_kernel *kernel;
    tenon_range range;
    tenon_arg args[2 + COOPERATIVE_INPUTS + 1];
    size_t arg_count;
    cooperative_repeater *repeat;
    cooperative_function *function;
    cooperative_call call;
} sides;

static rival build_rival(const bench *on)
{
    bench_file files[] = {{"cooperative.cu", cooperative_cuda_text},
                          {"cooperative_call.h", cooperative_call_text},
                          {0}};
    if (bench_backend_is(on, "cuda")) {
        void *library = bench_build_cuda(on, NULL, files);
        if (library)
            return (rival){library, "CUDA by hand", 0.95};
        bench_skip("cooperative CUDA", "it needs nvcc and CUB");
    }
    files[0] = (bench_file){"cooperative.c", cooperative_openmp_text};
    void *library = bench_build_openmp(NULL, files);
    bench_verify(library != NULL, "cc cannot build the cooperative baselines");
    return (rival){library, "OpenMP", bench_backend_is(on, "cpu") ? 0.8 : 0};
}

static void run_tenon(void *context, int64_t repeats)
{
    const sides *both = context;
    for (int64_t i = 0; i < repeats; ++i)
        BENCH_OK(
            tenon_launch(both->on->stream, both->kernel, both->range, both->args, both->arg_count));
    BENCH_OK(tenon_sync(both->on->stream));
}

static void run_baseline(void *context, int64_t repeats)
{
    const sides *both = context;
    const char *failure = both->repeat(both->function, &both->call, repeats);
    bench_verify(!failure, "a cooperative baseline failed: %s", failure);
}

static sides make_sides(const bench *on, const cooperative_problem *problem, int64_t n,
                        const cooperative_data *data, void *library)
{
    sides both = {.on = on,
                  .range = data->range,
                  .call = {.n = n, .softening = data->softening, .device = (int)on->info->index}};
    tenon_module *module = NULL;
    BENCH_OK(tenon_module_require(on->device, problem->plugin, &module));
    BENCH_OK(tenon_kernel_get(module, problem->kernel, &both.kernel));
    both.args[both.arg_count++] = TENON_ARG(n);
    if (data->softening != 0)
        both.args[both.arg_count++] = TENON_ARG(data->softening);
    for (int i = 0; i < data->input_count; ++i)
        both.args[both.arg_count++] = TENON_ARG(data->inputs[i]);
    both.args[both.arg_count++] = TENON_ARG(data->output);
    bench_find(library, &both.repeat, "cooperative_repeat");
    bench_find(library, &both.function, "cooperative_%s", problem->name);
    return both;
}

/* Leaves the baseline set to work on the same buffers as Tenon. */
static void expect_from_device(sides *both, const cooperative_data *data, tenon_buffer expected)
{
    for (int i = 0; i < data->input_count; ++i)
        both->call.in[i] = bench_address(both->on, data->inputs[i]);
    both->call.out = bench_address(both->on, expected);
    BENCH_OK(tenon_sync(both->on->stream));
    run_baseline(both, 1);
    both->call.out = bench_address(both->on, data->output);
}

static void expect_from_host(sides *both, const cooperative_data *data, tenon_buffer expected)
{
    for (int i = 0; i < data->input_count; ++i)
        both->call.in[i] = bench_host_copy(both->on, data->inputs[i]);
    both->call.out = bench_allocate(bench_bytes(expected));
    run_baseline(both, 1);
    BENCH_OK(tenon_upload(both->on->stream, expected, both->call.out, bench_bytes(expected)));
    for (int i = 0; i < data->input_count; ++i)
        free((void *)both->call.in[i]);
    free(both->call.out);
}

static double count_bytes(const cooperative_data *data)
{
    size_t bytes = bench_bytes(data->output);
    for (int i = 0; i < data->input_count; ++i)
        bytes += bench_bytes(data->inputs[i]);
    return data->compute_bound ? 0 : (double)bytes;
}

static void measure(const bench *on, const cooperative_problem *problem, const char *name,
                    int64_t n, const rival *against)
{
    const cooperative_data data = problem->make(on, n, problem->variety);
    tenon_buffer found;
    BENCH_OK(tenon_buffer_view(data.output, data.number, &found));
    const tenon_buffer expected = bench_zeros(on, "expected", found.type, found.count);
    sides both = make_sides(on, problem, n, &data, against->library);
    bench_row row = {.name = name,
                     .size = n,
                     .tenon = {.run = run_tenon, .bytes = count_bytes(&data)},
                     .context = &both,
                     .target = against->target};
    if (against->target > 0) {
        expect_from_device(&both, &data, expected);
        row.baseline = (bench_side){.name = against->name, .run = run_baseline};
    } else {
        expect_from_host(&both, &data, expected);
    }
    bench_measure(&row);

    BENCH_OK(tenon_fill(on->stream, found, TENON_ARG(0)));
    run_tenon(&both, 1);
    bench_compare(on, name, found, expected, data.tolerance);

    for (int i = 0; i < data.input_count; ++i)
        BENCH_OK(tenon_free(on->stream, data.inputs[i]));
    BENCH_OK(tenon_free(on->stream, data.output));
    BENCH_OK(tenon_free(on->stream, expected));
    BENCH_OK(tenon_pool_trim(on->device));
}

BENCH_SUITE(cooperative)
{
    if (bench_backend_is(on, "sanitizer"))
        return;
    rival against = {0};
    for (const cooperative_problem *problem = cooperative_problems; problem->name; ++problem) {
        const int64_t full_size =
            on->info->kind == TENON_DEVICE_GPU ? problem->gpu_size : problem->cpu_size;
        const int64_t n = bench_is_quick() ? problem->quick_size : full_size;
        char name[64];
        snprintf(name, sizeof name, "cooperative.%s", problem->name);
        if (!bench_wants(name, n) || (problem->needs_fp64 && !on->info->has_fp64))
            continue;
        if (!against.library)
            against = build_rival(on);
        measure(on, problem, name, n, &against);
    }
}
