/* Short forms for the graph suites, on the launch suites' device and stream. */
#ifndef TESTS_GRAPH_FIXTURE_H
#define TESTS_GRAPH_FIXTURE_H

#include "launch/fixture.h"

static inline tenon_kernel *step(const char *name)
{
    return support_kernel(support_load(device, "steps"), name);
}

/* y = x + amount, as far as the shorter goes. Its accesses are the whole of both. */
static inline void add(int amount, tenon_buffer x, tenon_buffer y)
{
    static tenon_kernel *kernel;
    static tenon_device *loaded_on;
    if (loaded_on != device)
        kernel = step("add");
    loaded_on = device;
    const int64_t n = x.count < y.count ? x.count : y.count;
    assert_ok(TENON_LAUNCH(stream, kernel, tenon_items(y.count), n, amount, x, y));
}

static inline tenon_graph *end(void)
{
    tenon_graph *graph = NULL;
    assert_ok(tenon_graph_end(stream, &graph));
    return graph;
}

static inline tenon_buffer part(tenon_buffer buffer, int64_t first, int64_t count)
{
    tenon_buffer slice;
    assert_ok(tenon_buffer_slice(buffer, first, count, &slice));
    return slice;
}

static inline int32_t last_of(tenon_buffer buffer)
{
    int32_t value = 0;
    assert_ok(tenon_download(stream, &value, part(buffer, buffer.count - 1, 1), sizeof value));
    return value;
}

static inline uint64_t live_bytes(void)
{
    tenon_pool_totals totals;
    assert_ok(tenon_pool_describe(device, &totals));
    return totals.live_bytes;
}

#endif
