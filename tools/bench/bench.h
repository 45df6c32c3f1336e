/* How a benchmark is written. Each file beside this one is a suite of rows; a row times Tenon and
 * its baseline in turns, in the same run. A benchmark that cannot go on ends the program. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <tenon/tenon.h>

#include <stdbool.h>

typedef struct bench {
    tenon_device *device;
    tenon_stream *stream;
    const tenon_device_info *info;
} bench;

/* Defines a suite. It runs if a name on the command line could select one of its rows, whose names
 * begin with the suite's own. */
#define BENCH_SUITE(name)                                          \
    static void suite_##name(const bench *on);                     \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        bench_register(#name, suite_##name);                       \
    }                                                              \
    static void suite_##name(const bench *on)

void bench_register(const char *name, void (*run)(const bench *on));

/* Whether the command line selects a row. Ask before making its data. With --quick, sizes above
 * 2^16 are left out. */
bool bench_wants(const char *name, int64_t size);

/* Whether this is a run that only shows that the benchmarks work. */
bool bench_is_quick(void);

bool bench_backend_is(const bench *on, const char *backend);

typedef struct bench_side {
    const char *name; /* of a baseline, such as "cublasDaxpy" */
    /* Does the work `repeats` times, and waits for it. */
    void (*run)(void *context, int64_t repeats);
    double bytes; /* moved by one repeat, or 0; a baseline's 0 means the same as Tenon's */
} bench_side;

/* Gathers rows for a geometric mean. It starts as zeros. */
typedef struct bench_mean {
    int rows, baselines;
    double tenon, baseline, speed; /* sums of logarithms */
} bench_mean;

typedef struct bench_row {
    const char *name; /* such as "vec.dot.f64"; copied */
    int64_t size;
    bench_side tenon, baseline; /* the baseline's `run` may be null */
    void *context;
    double operations; /* in one repeat, which times are divided by; 0 means 1 */
    double target;     /* the least speed over the baseline's that is asked for, or 0 */
    double limit;      /* the most seconds that are asked for, or 0 */
    /* The peak of resident memory over the bytes of the buffers, and the most that is asked for.
     * Both are 0 unless the suite has measured it. */
    double memory, memory_limit;
    bench_mean *mean; /* that the row counts towards, or null */
} bench_row;

/* Warms both sides up, times them in turns, and records the medians. Gives Tenon's, in seconds. */
double bench_measure(const bench_row *row);

/* Records the geometric means of the times and speeds as a row, whose size is the number of rows.
 * It has a baseline and a target only if they all had a baseline. */
void bench_report_mean(const bench_mean *mean, const char *name, const char *against,
                       double target);

/* Ends the program unless `right`. Every suite verifies the results of what it times. */
void bench_verify(bool right, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define BENCH_OK(call)                                                \
    do {                                                              \
        if (__builtin_expect((call) != TENON_OK, 0))                  \
            bench_verify(false, "%s\n%s", #call, tenon_last_error()); \
    } while (0)

/* Says on standard error why rows are left out, such as a baseline's library being absent. */
void bench_skip(const char *name, const char *reason);

/* malloc that succeeds, aligned to a page. */
void *bench_allocate(size_t bytes);

/* Numbers in [-1, 1) that depend on the seed and the index alone. */
double bench_random(uint64_t seed, int64_t index);

/* A buffer of a floating type whose real numbers, in order, are bench_random(seed, 0...). */
tenon_buffer bench_random_buffer(const bench *on, const char *label, tenon_type type, int64_t count,
                                 uint64_t seed);

/* A buffer of zeros. Its one fill puts each page of a CPU near the thread that uses it. */
tenon_buffer bench_zeros(const bench *on, const char *label, tenon_type type, int64_t count);

static inline size_t bench_bytes(tenon_buffer buffer)
{
    return (size_t)buffer.count * tenon_type_size(buffer.type);
}

/* The elements that pass through the host at a time. Data may repeat with this period, so it is a
 * prime, which no stride of a kernel divides. */
#define BENCH_CHUNK 4194301

/* Slices the chunk that starts at `first`. The last one is shorter. */
tenon_buffer bench_chunk(tenon_buffer buffer, int64_t first);

/* The buffer's address on its device, for a baseline that runs there. */
void *bench_address(const bench *on, tenon_buffer buffer);

/* The buffer's contents, which the caller frees. */
void *bench_host_copy(const bench *on, tenon_buffer buffer);

/* Ends the program if two elements differ by more than `tolerance`, or either is NaN. The buffers
 * hold float, double or uint32_t. */
void bench_compare(const bench *on, const char *row, tenon_buffer found, tenon_buffer expected,
                   double tolerance);

/* Element `index` of a buffer of doubles. */
double bench_read(const bench *on, tenon_buffer buffer, int64_t index);

/* A kernel from kernels/, all of which make up the plugin "bench". */
tenon_kernel *bench_kernel(const bench *on, const char *name);

/* Declares `name` as the text of a file in baselines/. */
#define BENCH_SOURCE(name, file)                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" BENCH_BASELINES "/" file "\"\n" \
            ".byte 0\n.popsection");                                                      \
    extern __attribute__((visibility("hidden"))) const char name[]

/* Builds C source with `cc -O3 -march=native -fopenmp` on the machine that runs the benchmark, and
 * stores the address of `symbol` in the function pointer at `function`. False if that fails. */
bool bench_native(const char *source, const char *symbol, void *function);

typedef struct bench_file {
    const char *name, *text;
} bench_file;

/* The general form. Compiles the first file, with the others beside it, into a shared library, and
 * gives its handle for dlsym, or null. The command ends with null, and the files with a null name.
 */
void *bench_build(const char *const *command, const bench_file *files);

/* bench_build with the options that let C with OpenMP vectorise as well as it can without
 * fast-math, and with nvcc for the device. `option` is one more, or null. */
void *bench_build_openmp(const char *option, const bench_file *files);
void *bench_build_cuda(const bench *on, const char *option, const bench_file *files);

/* Stores the address of the symbol that the format names in the function pointer at `function`. */
void bench_find(void *library, void *function, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
