/* Follows particles through a shield. They move along one line, and leave a collision in either
 * direction, unless it absorbs them. */
#include "shielding.h"

#include <tenon/kernel/random.h>

/* Finds the energy's interval by bisection, and interpolates in it. */
TN_FN cross_section look_up(TN_GLOBAL const cross_section *table, int32_t rows, float energy)
{
    int32_t low = 0, high = rows - 1;
    while (high - low > 1) {
        const int32_t middle = low + (high - low) / 2;
        if (table[middle].energy <= energy)
            low = middle;
        else
            high = middle;
    }
    const cross_section below = table[low], above = table[high];
    const float t = (energy - below.energy) / (above.energy - below.energy);
    return (cross_section){energy, below.absorption + t * (above.absorption - below.absorption),
                           below.scattering + t * (above.scattering - below.scattering)};
}

/* Gives where the particle ends: before the shield, within it, or behind it. */
TN_FN float walk(tn_random *dice, cross_section sigma, float thickness)
{
    const float total = sigma.absorption + sigma.scattering;
    float x = 0, direction = 1;
    for (;;) {
        x -= direction * tn_log(tn_uniform_float(dice)) / total;
        if (x < 0 || x > thickness || tn_uniform_float(dice) * total < sigma.absorption)
            return x;
        direction = tn_uniform_float(dice) < 0.5F ? -1.0F : 1.0F;
    }
}

TN_KERNEL(transport, (int64_t particles, uint64_t seed, experiment setup, int32_t rows,
                      TN_GLOBAL const cross_section *table, TN_RESULT(int64_t) reflected,
                      TN_RESULT(int64_t) transmitted))
{
    TN_REQUIRE(rows >= 2);
    TN_REQUIRE(tn_count(table) >= rows);
    int64_t before = 0, behind = 0;
    TN_FOR(i, particles) {
        tn_random dice = tn_make_random(seed, i);
        const float energy = setup.mean_energy + setup.energy_spread * tn_normal_float(&dice);
        const float x = walk(&dice, look_up(table, rows, energy), setup.thickness);
        before += x < 0;
        behind += x > setup.thickness;
    }
    tn_reduce_sum(reflected, before);
    tn_reduce_sum(transmitted, behind);
}
