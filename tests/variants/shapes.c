/* A variant visits each index once, at every awkward size, and touches nothing else. */
#include "fixture.h"

enum {
    GUARD = 2051 /* elements on each side of a slice; more than a group's share, and odd */
};

typedef struct shape {
    const char *kernel;
    int rank;
    bool has_groups;
} shape;

static const shape shapes[] = {
    {"line", 1, false},      {"plane", 2, false},          {"box", 3, false},
    {"heavy_box", 3, false}, {"continued", 1, false},      {"shadowed", 2, false},
    {"two_loops", 1, false}, {"labelled", 1, false},       {"restricted", 1, false},
    {"tiled_line", 1, true}, {"tiled_plane", 2, true},     {"tiled_box", 3, true},
    {"rows", 2, true},       {"repeated_groups", 2, true},
};

/* Around a warp, a group, the visits of a group, and the kernels' tiles. */
static const int64_t lengths[] = {0,    -1,   -5000, 1,    2,    31,   33,    255,
                                  256,  257,  699,   700,  701,  768,  769,   1023,
                                  1024, 1025, 1400,  2047, 2048, 2049, 100003};
static const int64_t planes[][2] = {{0, 5},    {5, 0},    {-3, -3},  {-40, 40}, {40, -40}, {1, 1},
                                    {1, 1031}, {1031, 1}, {2, 9001}, {9001, 2}, {3, 3},    {31, 33},
                                    {32, 32},  {33, 31},  {64, 4},   {64, 5},   {255, 7},  {256, 8},
                                    {257, 9},  {200, 64}, {641, 131}};
static const int64_t boxes[][3] = {{0, 4, 4},     {4, 0, 4},    {4, 4, 0},    {-20, -20, 4},
                                   {4, -20, -20}, {1, 1, 1},    {1031, 1, 1}, {1, 1031, 1},
                                   {1, 1, 131},   {2, 3001, 2}, {67, 67, 1},  {67, 1, 67},
                                   {1, 67, 67},   {13, 7, 5},   {12, 6, 4},   {14, 8, 6},
                                   {16, 16, 4},   {26, 14, 10}, {37, 41, 43}};

static void check_size(const shape *it, tenon_range range, int64_t nx, int64_t ny, int64_t nz)
{
    const int64_t count = nx > 0 && ny > 0 && nz > 0 ? nx * ny * nz : 0, all = count + 2 * GUARD;
    int32_t *x = malloc(2 * (size_t)all * sizeof *x), *y = x + all;
    uint64_t seed = (uint64_t)count;
    for (int64_t i = 0; i < 2 * all; ++i)
        x[i] = (int32_t)(support_random(&seed) % 2001) - 1000;
    const tenon_buffer input = support_upload(stream, "x", TENON_I32, all, x);
    const tenon_buffer output = support_upload(stream, "y", TENON_I32, all, y);
    tenon_kernel *kernel = kernel_named(it->kernel);
    const tenon_buffer from = slice_of(input, GUARD - 2, count),
                       to = slice_of(output, GUARD, count);
    LAUNCH(kernel, range, nx, ny, nz, from, to);

    for (int64_t at = 0; at < count; ++at)
        y[GUARD + at] += change(x[GUARD - 2 + at], at % nx, at / nx % ny, at / nx / ny);
    char what[128];
    (void)snprintf(what, sizeof what, "%lld x %lld x %lld on a range of %lld", (long long)nx,
                   (long long)ny, (long long)nz, (long long)range.count);
    expect_and_free(output, y, what);
    assert_ok(tenon_free(stream, input));
    free(x);
}

/* The range is only a hint, so one is too small for most sizes and one too large. */
static void check_ranges(const shape *it, int64_t nx, int64_t ny, int64_t nz)
{
    check_size(it, it->has_groups ? tenon_groups(1, 48) : tenon_items(1), nx, ny, nz);
    check_size(it, it->has_groups ? tenon_groups(37, 48) : tenon_items(5000), nx, ny, nz);
}

static void each_index_is_visited_once(void **state)
{
    const shape *it = *state;
    for (size_t i = 0; it->rank == 1 && i < COUNT_OF(lengths); ++i)
        check_ranges(it, lengths[i], 1, 1);
    for (size_t i = 0; it->rank == 2 && i < COUNT_OF(planes); ++i)
        check_ranges(it, planes[i][0], planes[i][1], 1);
    for (size_t i = 0; it->rank == 3 && i < COUNT_OF(boxes); ++i)
        check_ranges(it, boxes[i][0], boxes[i][1], boxes[i][2]);
    assert_has_used(it->kernel, "the variant");
}

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(shapes)];
    for (size_t i = 0; i < COUNT_OF(shapes); ++i)
        tests[i] = (struct CMUnitTest){.name = shapes[i].kernel,
                                       .test_func = each_index_is_visited_once,
                                       .initial_state = (void *)&shapes[i]};
    open_with_variants();
    return cmocka_run_group_tests(tests, load_kernels, close_device);
}
