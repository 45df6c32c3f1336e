/* A launch that would pass the end of a buffer is refused, and one that just fits runs. */
#include "case.h"

enum {
    NX = 3,
    NY = 4,
    COUNT = NX * NY
};

static tenon_status launch(check_run *run, tenon_buffer x)
{
    if (run->variant == 0)
        return TENON_LAUNCH(run->stream, check_newer_kernel(run, "extent_inferred"),
                            tenon_items(COUNT), COUNT, x);
    return TENON_LAUNCH(run->stream, check_newer_kernel(run, "extent_declared"), tenon_items(COUNT),
                        NX, NY, x);
}

static void one_short(check_run *run)
{
    int32_t expected[COUNT] = {0};
    const tenon_buffer x = check_zeros(run, TENON_I32, COUNT);
    CHECK_REFUSED(run, launch(run, check_slice(run, x, 0, COUNT - 1)), TENON_ERROR_SIGNATURE);
    check_holds(run, x, expected, "the buffer after a refusal");
    CHECK_OK(run, launch(run, x));
    for (int i = 0; i < COUNT; ++i)
        expected[i] = 1;
    check_holds(run, x, expected, "the buffer that just fits");
}

static const check_case cases[] = {
    {"inferred", one_short, 0, 0},
    {"declared", one_short, 1, 0},
};

CHECK_TOPIC("extents", cases)
