/* Wide loads and stores are right at every alignment, in buffers and in shared memory. */
#include "case.h"

#include "kernels/shared.h"

#include <string.h>

static void move_runs(check_run *run, const char *stem, int64_t width)
{
    const tenon_type type = (tenon_type)run->variant;
    tenon_kernel *kernel = check_newer_typed_kernel(run, stem, type);
    const size_t size = tenon_type_size(type);
    const int64_t groups = check_size(run, 9, 2), n = groups * CHECK_TILE * width;
    const size_t bytes = (size_t)(n + width) * size;
    const char *noise = check_noise(run, bytes);
    const tenon_buffer from = check_buffer(run, type, n + width, noise);
    char *expected = check_host(run, bytes);

    /* The source, the target and the shared array are each aligned in some round, and each not. */
    for (int64_t round = 0; round < width * width; ++round) {
        const int64_t source = round % width, target = round / width;
        const tenon_buffer to = check_buffer(run, type, n + width, NULL);
        memset(expected, CHECK_POISON, bytes);
        for (int64_t i = 0; i < n; ++i) {
            const int64_t origin = i - i % width + (width - i % width) % width;
            memcpy(expected + (size_t)(target + i) * size, noise + (size_t)(source + origin) * size,
                   size);
        }
        CHECK_LAUNCH(run, kernel, tenon_groups(groups, CHECK_TILE), groups,
                     (source + target) % width, check_slice(run, from, source, n),
                     check_slice(run, to, target, n));
        check_holds(run, to, expected, "the moved runs");
    }
}

static void pairs(check_run *run)
{
    move_runs(run, "move2", 2);
}

static void fours(check_run *run)
{
    move_runs(run, "move4", 4);
}

static const check_case cases[] = {
    {"four_int8", fours, TENON_I8, 0},   {"two_uint16", pairs, TENON_U16, 0},
    {"two_floats", pairs, TENON_F32, 0}, {"four_floats", fours, TENON_F32, 0},
    {"four_int64", fours, TENON_I64, 0}, {"two_doubles", pairs, TENON_F64, CHECK_FP64},
};

CHECK_TOPIC("wide", cases)
