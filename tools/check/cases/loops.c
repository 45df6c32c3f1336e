/* Every form of loop visits each index once, whatever the geometry. */
#include "case.h"
#include "kernels/shared.h"

#include <inttypes.h>
#include <string.h>

enum {
    LINE,
    SIMD,
    PLANE,
    BOX,
    FORMS
};

static void expect_visits(check_run *run, tenon_buffer buffer, uint32_t expected, tenon_range range)
{
    const uint32_t *visits = check_read(run, buffer);
    for (int64_t i = 0; i < buffer.count; ++i)
        CHECK_THAT(run, visits[i] == expected,
                   "index %" PRId64 " of %" PRId64 " has %" PRIu32 " visits, expected %" PRIu32
                   ", in a range of %" PRId64 " %s",
                   i, buffer.count, visits[i], expected, range.count,
                   range.group_items == TENON_UNGROUPED ? "items" : "groups");
}

/* Runs a kernel that counts visits to `count` indices, and checks the form under test. */
static void visit(check_run *run, const char *kernel, const int64_t shape[3], int64_t count,
                  tenon_range range, uint32_t expected)
{
    tenon_buffer visits[FORMS];
    for (int form = 0; form < FORMS; ++form)
        visits[form] = check_zeros(run, TENON_U32, count);
    CHECK_LAUNCH(run, check_kernel(run, kernel), range, shape[0], shape[1], shape[2], visits[LINE],
                 visits[SIMD], visits[PLANE], visits[BOX]);
    expect_visits(run, visits[run->variant], expected, range);
}

static void indices(check_run *run)
{
    const int64_t large = check_size(run, 1031, 3);
    const int64_t shapes[][3] = {{1, 1, 1}, {7, 5, 3}, {1, 67, 2}, {large, 9, 11}};
    for (size_t s = 0; s < CHECK_COUNT(shapes); ++s) {
        const int64_t count = shapes[s][0] * shapes[s][1] * shapes[s][2];
        for (int g = 0; g < CHECK_GEOMETRIES; ++g)
            visit(run, "visit_indices", shapes[s], count, check_geometry(g, count), 1);
    }
}

static void items(check_run *run)
{
    const char *kernel = run->variant < PLANE ? "visit_items" : "visit_item_boxes";
    const int64_t shapes[][3] = {{1, 1, 1}, {check_size(run, 11, 2), check_size(run, 7, 3), 4}};
    for (size_t s = 0; s < CHECK_COUNT(shapes); ++s) {
        const int64_t count = shapes[s][0] * shapes[s][1] * shapes[s][2];
        visit(run, kernel, shapes[s], count * count, tenon_groups(count, count), 1);
        for (int g = 0; g < CHECK_GEOMETRIES; ++g)
            visit(run, kernel, shapes[s], count * count, check_geometry(g, count), 1);
    }
}

/* Two negative extents make a positive product, but still an empty box. */
static void empty_extents(check_run *run)
{
    static const int64_t shapes[][3] = {{0, 3, 2}, {3, 0, 2}, {3, 2, 0}, {-3, 2, 1}, {2, -3, 1}};
    static const char *const kernels[] = {"visit_indices", "visit_items", "visit_item_boxes"};
    for (size_t k = 0; k < CHECK_COUNT(kernels); ++k) {
        for (run->variant = 0; run->variant < FORMS; ++run->variant)
            for (size_t s = 0; s < CHECK_COUNT(shapes); ++s)
                visit(run, kernels[k], shapes[s], 36, tenon_groups(3, 37), 0);
        run->variant = BOX;
        visit(run, kernels[k], (const int64_t[]){-3, -2, 1}, 36, tenon_groups(3, 37), 0);
    }
}

static void empty_range(check_run *run)
{
    visit(run, "visit_indices", (const int64_t[]){4, 1, 1}, 4, tenon_items(0), 0);
}

/* The long axis exceeds what a grid's second dimension holds, and the groups what its first does on
 * some devices. */
static void long_thin_plane(check_run *run)
{
    if (run->effort == CHECK_QUICK)
        check_skip(run, "too long for a quick run");
    const int64_t length = INT64_C(1) << 24, count = 2 * length;
    uint8_t *visits = check_host(run, (size_t)count);
    const tenon_buffer buffer = check_buffer(run, TENON_U8, count, visits);
    tenon_kernel *kernel = check_kernel(run, "visit_plane");
    CHECK_LAUNCH(run, kernel, tenon_items(count), 2, length, buffer);
    CHECK_LAUNCH(run, kernel, tenon_groups(length, 2), length, 2, buffer);
    memset(visits, 2, (size_t)count);
    check_holds(run, buffer, visits, "visits by two launches");
}

/* Gives the seconds that it took. */
static double sample(check_run *run, int64_t side)
{
    const int64_t count = side * side;
    const tenon_range range = tenon_items(count);
    const bool is_line = run->variant == LINE;
    tenon_kernel *kernel = check_kernel(run, is_line ? "sample_line" : "sample_plane");
    const tenon_buffer visits =
        check_zeros(run, TENON_U32, is_line ? count >> CHECK_SAMPLE_BITS : side);
    const double start = check_seconds();
    if (is_line)
        CHECK_LAUNCH(run, kernel, range, count, visits);
    else
        CHECK_LAUNCH(run, kernel, range, side, side, visits);
    expect_visits(run, visits, 1, range);
    return check_seconds() - start;
}

static void past_32_bits(check_run *run)
{
    enum {
        SIDE = 65536 + 100,
        TRIAL_SIDE = 4096
    };
    if (run->effort == CHECK_QUICK)
        check_skip(run, "too long for a quick run");
    (void)sample(run, TRIAL_SIDE); /* the first launch may compile */
    const double seconds = sample(run, TRIAL_SIDE) * SIDE / TRIAL_SIDE * SIDE / TRIAL_SIDE;
    if (seconds > 0.5 && run->effort != CHECK_EXHAUSTIVE)
        check_skip(run, "would take about %.1f s; --exhaustive runs it", seconds);
    (void)sample(run, SIDE);
}

static const check_case cases[] = {
    {"for", indices, LINE, 0},
    {"for_simd", indices, SIMD, 0},
    {"for_2d", indices, PLANE, 0},
    {"for_3d", indices, BOX, 0},
    {"items", items, LINE, 0},
    {"items_simd", items, SIMD, 0},
    {"items_2d", items, PLANE, 0},
    {"items_3d", items, BOX, 0},
    {"empty_extents", empty_extents, 0, 0},
    {"empty_range", empty_range, LINE, 0},
    {"long_thin_plane", long_thin_plane, 0, 0},
    {"line_past_32_bits", past_32_bits, LINE, 0},
    {"plane_past_32_bits", past_32_bits, PLANE, 0},
};

CHECK_TOPIC("loops", cases)
