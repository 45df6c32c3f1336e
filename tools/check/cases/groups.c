/* Shared memory, barriers and helpers. Groups that wrongly share an array show only when there are
 * hundreds of them. */
#include "case.h"
#include "kernels/shared.h"

enum {
    THROUGH_SHARED,
    THROUGH_BUFFER
};

static void mirror(check_run *run)
{
    const int64_t tiles = check_size(run, 1500, 7), count = tiles * CHECK_TILE;
    const uint32_t *values = check_noise(run, (size_t)count * sizeof *values);
    uint32_t *expected = check_host(run, (size_t)count * sizeof *expected);
    for (int64_t first = 0; first < count; first += CHECK_TILE)
        for (int64_t i = 0; i < CHECK_TILE; ++i)
            expected[first + i] = values[first + CHECK_TILE - 1 - i];

    const tenon_buffer from = check_buffer(run, TENON_U32, count, values);
    const tenon_range ranges[] = {tenon_groups(tiles, CHECK_TILE), tenon_groups(2, CHECK_TILE),
                                  tenon_groups(tiles + 5, 37), tenon_groups(tiles, 5000)};
    for (size_t r = 0; r < CHECK_COUNT(ranges); ++r) {
        const tenon_buffer to = check_buffer(run, TENON_U32, count, NULL);
        if (run->variant == THROUGH_SHARED)
            CHECK_LAUNCH(run, check_kernel(run, "mirror_tiles"), ranges[r], tiles, from, to);
        else
            CHECK_LAUNCH(run, check_kernel(run, "mirror_through_buffer"), ranges[r], tiles, from,
                         check_buffer(run, TENON_U32, count, NULL), to);
        check_holds(run, to, expected, "mirrored tiles");
    }
}

static void barriers_in_a_loop(check_run *run)
{
    const int64_t rows = check_size(run, 300, 3), width = check_size(run, CHECK_SCAN, 100);
    uint32_t *values = check_noise(run, (size_t)(rows * width) * sizeof *values);
    const tenon_buffer from = check_buffer(run, TENON_U32, rows * width, values);
    for (int64_t i = 0; i < rows * width; ++i)
        if (i % width)
            values[i] += values[i - 1];

    const tenon_range ranges[] = {tenon_groups(rows, 256), tenon_groups(2, 37)};
    for (size_t r = 0; r < CHECK_COUNT(ranges); ++r) {
        const tenon_buffer to = check_buffer(run, TENON_U32, rows * width, NULL);
        CHECK_LAUNCH(run, check_kernel(run, "scan_rows"), ranges[r], rows, width, from, to);
        check_holds(run, to, values, "running sums");
    }
}

static const check_case cases[] = {
    {"shared_memory", mirror, THROUGH_SHARED, 0},
    {"barrier_orders_buffers", mirror, THROUGH_BUFFER, 0},
    {"barriers_in_a_loop", barriers_in_a_loop, 0, 0},
};

CHECK_TOPIC("groups", cases)
