/* The kernels of the suite, with their sizes and data. Their source is kernels/everyday.h. */
#include "everyday/everyday.h"

#include <math.h>

/* The particles lie near the points of a cubic lattice. */
static int64_t lattice_edge(int64_t particles)
{
    return llround(cbrt((double)particles));
}

static double position(int64_t particles, int64_t index)
{
    const int64_t edge = lattice_edge(particles);
    int64_t site = index % particles;
    for (int64_t axis = index / particles; axis > 0; --axis)
        site /= edge;
    return 1.1 * (double)(site % edge) + 0.05 * bench_random(0, index);
}

/* A list names the 26 sites around its own, wrapping at the lattice's faces. The eight corners and
 * those that wrap are beyond the cutoff. Each list starts at another site, so that neighbouring
 * lanes neither read consecutive addresses nor take the same branch. */
static double neighbour(int64_t particles, int64_t index)
{
    static int side = 1; /* kept, since a cube root for each entry would take seconds */
    if (side * side * side != particles)
        side = (int)lattice_edge(particles);
    const int site = (int)(index % particles);
    const int start = (int)((bench_random(1, site) + 1) * NEIGHBOURS);
    const int place = ((int)(index / particles) + start) % NEIGHBOURS;
    const int around = place + (place >= NEIGHBOURS / 2); /* among 3 x 3 x 3, without the middle */
    const int x = (site + around % 3 + side - 1) % side;
    const int y = (site / side + around / 3 % 3 + side - 1) % side;
    const int z = (site / side / side + around / 9 + side - 1) % side;
    return (z * side + y) * side + x;
}

/* clang-format off */
#define VECTOR {{32000}, {1 << 27}, {1 << 28}}
#define RANDOM(from, to) {.per_point = 1, .low = (from), .high = (to)}
#define SIGNED RANDOM(-1, 1)

const everyday_kernel everyday_kernels[] = {
    /* name, form, border, extents at each scale, inputs, outputs, scalar */
    {"copy",      STREAMING, 0, VECTOR, {SIGNED},         1, 0},
    {"mul",       STREAMING, 0, VECTOR, {SIGNED},         1, 0.375},
    {"add",       STREAMING, 0, VECTOR, {SIGNED, SIGNED}, 1, 0},
    {"triad",     STREAMING, 0, VECTOR, {SIGNED, SIGNED}, 1, 0.375},
    {"dot",       SUMMED,    0, VECTOR, {SIGNED, SIGNED}, 0, 0},
    {"sum",       SUMMED,    0, VECTOR, {SIGNED},         0, 0},
    {"maximum",   SELECTED,  0, VECTOR, {SIGNED},         0, 0},
    {"limiter",   POINTWISE, 1, VECTOR, {SIGNED},         1, 0},
    {"histogram", BINNED,    0, VECTOR, {RANDOM(0, 0.999)}, 0, 0},
    {"options",   POINTWISE, 0, {{16000}, {1 << 26}, {1 << 26}},
                  {RANDOM(5, 30), RANDOM(1, 50), RANDOM(0.25, 10)}, 1, 0},
    {"stencil2d", POINTWISE, 1, {{250, 128}, {10000, 10000}, {16384, 16384}}, {SIGNED}, 1, 0.125},
    {"stencil3d", POINTWISE, 1, {{66, 24, 20}, {500, 500, 400}, {512, 512, 512}}, {SIGNED}, 1, 0.125},
    {"transpose", TILED,     0, {{200, 168}, {10000, 10000}, {16384, 16384}}, {SIGNED}, 1, 0},
    {"lbm",       POINTWISE, 1, {{66, 7, 6}, {194, 150, 150}, {256, 256, 256}},
                  {{.per_point = DIRECTIONS, .low = 0.04, .high = 0.06}}, DIRECTIONS, 0},
    {"pairs",     POINTWISE, 0, {{15 * 15 * 15}, {170 * 170 * 170}, {128 * 128 * 128}},
                  {{.per_point = 3, .value = position},
                   {.per_point = NEIGHBOURS, .value = neighbour, .indices = true}}, 3, 0},
    {0}};
/* clang-format on */
