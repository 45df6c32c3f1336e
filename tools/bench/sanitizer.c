/* What the sanitizer backend costs: the time of each element of an axpy, and the memory of its
 * checks. Three sizes show that both grow in proportion. */
#include "axpy.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A figure of /proc/self/status, such as "VmRSS:". */
static double status_bytes(const char *name)
{
    char line[256];
    double kibibytes = 0;
    FILE *file = fopen("/proc/self/status", "re");
    bench_verify(file, "cannot read /proc/self/status");
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, name, strlen(name)) == 0)
            kibibytes = strtod(line + strlen(name), NULL);
    }
    (void)fclose(file);
    return 1024 * kibibytes;
}

/* Lowers the process's peak of resident memory to what it holds now, and gives that. */
static double reset_peak(void)
{
    (void)malloc_trim(0);
    FILE *file = fopen("/proc/self/clear_refs", "we");
    bench_verify(file && fputs("5", file) >= 0 && fclose(file) == 0,
                 "cannot reset the peak of resident memory");
    return status_bytes("VmRSS:");
}

static void measure(const bench *on, int64_t n)
{
    axpy_work work = {.on = on, .kernel = bench_kernel(on, "axpy")};
    const double buffer_bytes = 16.0 * (double)n, without_buffers = reset_peak();
    /* They are filled, since an upload's staging memory would count as the checks'. */
    BENCH_OK(tenon_alloc_filled(on->stream, "x", TENON_F64, n, TENON_ARG(1.0), &work.x));
    BENCH_OK(tenon_alloc_filled(on->stream, "y", TENON_F64, n, TENON_ARG(0.0), &work.y));
    axpy_run(&work, 2);
    bench_measure(&(bench_row){.name = "sanitizer.axpy",
                               .size = n,
                               .tenon.run = axpy_run,
                               .context = &work,
                               .operations = (double)n,
                               .limit = 50e-9,
                               .memory = (status_bytes("VmHWM:") - without_buffers) / buffer_bytes,
                               .memory_limit = 6});
    const double found = bench_read(on, work.y, n - 1), expected = AXPY_FACTOR * (double)work.runs;
    bench_verify(fabs(found - expected) <= 1e-9 * expected, "axpy gave %g, not %g", found,
                 expected);
}

/* It opens a device of its own, so that a run for the cpu backend has these rows too. */
BENCH_SUITE(sanitizer)
{
    if (!bench_backend_is(on, "cpu") && !bench_backend_is(on, "sanitizer"))
        return;
    for (int64_t n = 1 << 16; n <= 1 << 24; n <<= 4) {
        if (!bench_wants("sanitizer.axpy", n))
            continue;
        bench checked = {0};
        const tenon_status status = tenon_device_open("sanitizer", &checked.device);
        if (status == TENON_ERROR_NO_DEVICE) {
            bench_skip("sanitizer.axpy", tenon_last_error());
            return;
        }
        BENCH_OK(status);
        checked.stream = tenon_device_stream(checked.device);
        checked.info = tenon_device_describe(checked.device);
        measure(&checked, n);
        BENCH_OK(tenon_device_close(checked.device));
    }
}
