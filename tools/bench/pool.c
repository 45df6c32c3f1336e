/* The cost of allocating and freeing a buffer. */
#include "pool.h"

#include <stdlib.h>

static void run_tenon(void *stream, int64_t repeats)
{
    for (int64_t i = 0; i < repeats; ++i) {
        tenon_buffer buffer;
        BENCH_OK(tenon_alloc(stream, "scratch", TENON_U8, POOL_BYTES, &buffer));
        BENCH_OK(tenon_free(stream, buffer));
    }
}

static void run_malloc(void *context, int64_t repeats)
{
    (void)context;
    for (int64_t i = 0; i < repeats; ++i) {
        void *volatile memory = malloc(POOL_BYTES);
        free(memory);
    }
}

BENCH_SUITE(pool)
{
    if (!bench_wants("pool.allocate-free", bench_is_quick() ? 1 : POOL_BYTES))
        return;
    bench_row row = {.name = "pool.allocate-free",
                     .size = POOL_BYTES,
                     .tenon.run = run_tenon,
                     .context = on->stream,
                     .limit = 100e-9};
    if (bench_backend_is(on, "cpu"))
        row.baseline = (bench_side){.name = "malloc, free", .run = run_malloc};
#ifdef BENCH_CUDA
    if (bench_backend_is(on, "cuda"))
        pool_baseline_cuda(on, &row);
#endif
    bench_measure(&row);
    tenon_pool_totals totals;
    BENCH_OK(tenon_pool_describe(on->device, &totals));
    bench_verify(totals.cached_bytes == POOL_BYTES, "the pool did not reuse its one block");
}
