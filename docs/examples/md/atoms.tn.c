#include "atoms.h"

/* Moves each atom, and notes its cell and its number for the sort. */
TN_KERNEL(drift, (int64_t n, cube box, float dt, TN_GLOBAL const float *v, TN_GLOBAL point *at,
                  TN_GLOBAL int32_t *cell_of, TN_GLOBAL int32_t *atom))
{
    TN_FOR(i, n) {
        int32_t cell = 0;
        for (int d = 2; d >= 0; --d) {
            float x = at[i].x[d] + dt * v[3 * i + d];
            x += x < 0 ? box.edge : x >= box.edge ? -box.edge : 0;
            at[i].x[d] = x;
            cell = cell * box.cells +
                   tn_min((int32_t)(x / box.edge * (float)box.cells), box.cells - 1);
        }
        cell_of[i] = cell;
        atom[i] = (int32_t)i;
    }
}

/* One of the 27 cells round a cell, which include itself. */
TN_FN int32_t neighbour_of(cube box, int32_t cell, int32_t which)
{
    int32_t found = 0;
    for (int32_t d = 0, stride = 1; d < 3; ++d, stride *= box.cells, which /= 3)
        found += (cell / stride + which % 3 - 1 + box.cells) % box.cells * stride;
    return found;
}

/* Changes the velocities by the forces. The atoms of cell c are atom[starts[c]] up to
 * atom[starts[c + 1]]. The kinetic energy is that halfway through the change. */
TN_KERNEL(kick, (int64_t n, cube box, float dt, TN_GLOBAL const int32_t *cell_of,
                 TN_GLOBAL const int32_t *atom, TN_GLOBAL const int32_t *starts,
                 TN_GLOBAL const point *at, TN_GLOBAL float *v, TN_RESULT(float) potential,
                 TN_RESULT(float) kinetic))
{
    float of_pairs = 0, of_motion = 0;
    TN_FOR(k, n) {
        const int32_t i = atom[k];
        const point here = at[i];
        float force[3] = {0}, energy = 0;
        for (int32_t which = 0; which < 27; ++which) {
            const int32_t cell = neighbour_of(box, cell_of[k], which);
            for (int32_t other = starts[cell], end = starts[cell + 1]; other < end; ++other) {
                point apart;
                const float squared = separation(box, here, at[atom[other]], &apart);
                if (other == k || squared >= CUTOFF * CUTOFF)
                    continue;
                const float near = 1 / (squared * squared * squared);
                for (int d = 0; d < 3; ++d)
                    force[d] += 24 * near * (2 * near - 1) / squared * apart.x[d];
                energy += pair_energy(squared) / 2;
            }
        }
        of_pairs += energy;
        for (int d = 0; d < 3; ++d) {
            const float halfway = v[3 * i + d] + dt / 2 * force[d];
            of_motion += halfway * halfway / 2;
            v[3 * i + d] += dt * force[d];
        }
    }
    tn_reduce_sum(potential, of_pairs);
    tn_reduce_sum(kinetic, of_motion);
}
