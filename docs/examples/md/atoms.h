/* Lennard-Jones atoms in a periodic cube, in units in which mass, size and well depth are 1. */
#ifndef ATOMS_H
#define ATOMS_H

#ifndef TN_DEVICE
#include <tenon/tenon.h>
#endif
#include <tenon/kernel.h>

#define CUTOFF 2.5F

/* The cube has `cells` along each edge: at least 3, and none narrower than the cutoff. */
TN_STRUCT(cube, (float edge; int32_t cells;));

TN_STRUCT(point, (float x[3];));

/* Sets `apart` to a - b, for the nearest image of b, and gives the square of its length. */
TN_FN float separation(cube box, point a, point b, point *apart)
{
    float squared = 0;
    for (int d = 0; d < 3; ++d) {
        const float x = a.x[d] - b.x[d];
        apart->x[d] = x > box.edge / 2 ? x - box.edge : x < -box.edge / 2 ? x + box.edge : x;
        squared += apart->x[d] * apart->x[d];
    }
    return squared;
}

/* The energy of a pair within the cutoff, shifted to be 0 there. */
TN_FN float pair_energy(float squared)
{
    const float near = 1 / (squared * squared * squared);
    const float far = 1 / (CUTOFF * CUTOFF * CUTOFF * CUTOFF * CUTOFF * CUTOFF);
    return 4 * (near * (near - 1) - far * (far - 1));
}

#endif
