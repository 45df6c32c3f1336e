/* Memory, random data and kernels for the suites. */
#include "bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool bench_backend_is(const bench *on, const char *backend)
{
    return strcmp(on->info->backend, backend) == 0;
}

void *bench_allocate(size_t bytes)
{
    void *memory = NULL;
    bench_verify(posix_memalign(&memory, 4096, bytes + 1) == 0, "cannot allocate %zu bytes", bytes);
    return memory;
}

double bench_random(uint64_t seed, int64_t index)
{
    uint64_t bits = ((uint64_t)index + (seed << 40)) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
    return (double)((bits ^ bits >> 32) >> 11) * 0x1p-52 - 1;
}

tenon_buffer bench_random_buffer(const bench *on, const char *label, tenon_type type, int64_t count,
                                 uint64_t seed)
{
    const bool single = type == TENON_F32 || type == TENON_C64;
    tenon_buffer buffer;
    tenon_buffer numbers;
    BENCH_OK(tenon_alloc(on->stream, label, type, count, &buffer));
    BENCH_OK(tenon_buffer_view(buffer, single ? TENON_F32 : TENON_F64, &numbers));
    /* One launch over the whole buffer, so that on a CPU each page lies near the thread that uses
     * it. */
    BENCH_OK(tenon_fill(on->stream, numbers, TENON_ARG(0)));

    void *chunk = bench_allocate(BENCH_CHUNK * sizeof(double));
    for (int64_t first = 0; first < numbers.count; first += BENCH_CHUNK) {
        const tenon_buffer part = bench_chunk(numbers, first);
        for (int64_t i = 0; i < part.count; ++i) {
            if (single)
                ((float *)chunk)[i] = (float)bench_random(seed, first + i);
            else
                ((double *)chunk)[i] = bench_random(seed, first + i);
        }
        BENCH_OK(tenon_upload(on->stream, part, chunk, bench_bytes(part)));
    }
    free(chunk);
    return buffer;
}

tenon_buffer bench_zeros(const bench *on, const char *label, tenon_type type, int64_t count)
{
    tenon_buffer buffer;
    BENCH_OK(tenon_alloc(on->stream, label, type, count, &buffer));
    BENCH_OK(tenon_fill(on->stream, buffer, TENON_ARG(0)));
    return buffer;
}

tenon_buffer bench_chunk(tenon_buffer buffer, int64_t first)
{
    const int64_t left = buffer.count - first;
    BENCH_OK(tenon_buffer_slice(buffer, first, left < BENCH_CHUNK ? left : BENCH_CHUNK, &buffer));
    return buffer;
}

void *bench_address(const bench *on, tenon_buffer buffer)
{
    void *address = NULL;
    BENCH_OK(tenon_buffer_native(on->stream, buffer, &address, NULL));
    return address;
}

void *bench_host_copy(const bench *on, tenon_buffer buffer)
{
    void *copy = bench_allocate(bench_bytes(buffer));
    BENCH_OK(tenon_download(on->stream, copy, buffer, bench_bytes(buffer)));
    return copy;
}

static double element(tenon_type type, const void *array, int64_t index)
{
    if (type == TENON_F64)
        return ((const double *)array)[index];
    if (type == TENON_F32)
        return ((const float *)array)[index];
    return ((const uint32_t *)array)[index];
}

void bench_compare(const bench *on, const char *row, tenon_buffer found, tenon_buffer expected,
                   double tolerance)
{
    void *ours = bench_allocate(bench_bytes(bench_chunk(found, 0)));
    void *theirs = bench_allocate(bench_bytes(bench_chunk(found, 0)));
    for (int64_t first = 0; first < found.count; first += BENCH_CHUNK) {
        const tenon_buffer part = bench_chunk(found, first);
        BENCH_OK(tenon_download(on->stream, ours, part, bench_bytes(part)));
        BENCH_OK(
            tenon_download(on->stream, theirs, bench_chunk(expected, first), bench_bytes(part)));
        for (int64_t i = 0; i < part.count; ++i) {
            const double a = element(part.type, ours, i), b = element(part.type, theirs, i);
            if (!(fabs(a - b) <= tolerance))
                bench_verify(false, "%s: element %" PRId64 " is %.17g, and the baseline's is %.17g",
                             row, first + i, a, b);
        }
    }
    free(ours);
    free(theirs);
}

double bench_read(const bench *on, tenon_buffer buffer, int64_t index)
{
    double value = 0;
    BENCH_OK(tenon_buffer_slice(buffer, index, 1, &buffer));
    BENCH_OK(tenon_download(on->stream, &value, buffer, sizeof value));
    return value;
}

tenon_kernel *bench_kernel(const bench *on, const char *name)
{
    tenon_module *module = NULL;
    tenon_kernel *kernel = NULL;
    BENCH_OK(tenon_module_require(on->device, "bench", &module));
    BENCH_OK(tenon_kernel_get(module, name, &kernel));
    return kernel;
}
