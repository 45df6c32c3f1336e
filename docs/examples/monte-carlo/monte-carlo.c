/* Estimates how much of a beam a shield reflects and lets through, by following random particles.
 * For particles that move along a line both fractions have a closed form, which checks the result.
 */
#include "shielding.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ROWS = 2000
};

#define CHECK(call)                                                                     \
    do {                                                                                \
        const tenon_status status = (call);                                             \
        if (status != TENON_OK) {                                                       \
            fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error()); \
            return EXIT_FAILURE;                                                        \
        }                                                                               \
    } while (0)

/* Absorption falls with the speed, apart from one resonance. */
static cross_section material_at(double energy)
{
    const double detuning = (energy - 5.3) / 0.2;
    return (cross_section){(float)energy,
                           (float)(0.2 / sqrt(energy) + 2 / (1 + detuning * detuning)),
                           (float)(2 - energy / 10)};
}

/* The transport equation's solution for each energy, averaged over the beam by the midpoint rule.
 */
static void solve(experiment setup, double *reflected, double *transmitted)
{
    const int steps = 1200;
    const double step = 12.0 / steps;
    *reflected = *transmitted = 0;
    for (int i = 0; i < steps; ++i) {
        const double z = (i + 0.5) * step - 6, weight = exp(-z * z / 2) / sqrt(2 * acos(-1)) * step;
        const cross_section sigma = material_at(setup.mean_energy + setup.energy_spread * z);
        const double reversal = sigma.scattering / 2.0;
        const double k = sqrt((double)sigma.absorption * (sigma.absorption + sigma.scattering));
        const double growth = sinh(k * setup.thickness) / k;
        const double through =
            1 / (cosh(k * setup.thickness) + (sigma.absorption + reversal) * growth);
        *reflected += weight * through * reversal * growth;
        *transmitted += weight * through;
    }
}

/* A count of independent particles is binomial. */
static bool agrees(const char *what, int64_t count, int64_t particles, double exact)
{
    const double estimate = (double)count / (double)particles;
    const double error = sqrt(exact * (1 - exact) / (double)particles);
    printf("%-11s %.4f +- %.4f, and exactly %.4f\n", what, estimate, error, exact);
    return fabs(estimate - exact) < 4 * error;
}

int main(void)
{
    const experiment setup = {.mean_energy = 5, .energy_spread = 0.5F, .thickness = 2};
    const int64_t particles = 100000;
    const uint64_t seed = 2718;
    static cross_section table[ROWS];
    for (int i = 0; i < ROWS; ++i)
        table[i] = material_at(pow(10, i / (ROWS - 1.0)));

    tenon_device *device;
    tenon_module *shielding;
    tenon_kernel *transport;
    tenon_buffer sections;
    CHECK(tenon_device_open(NULL, &device));
    tenon_stream *stream = tenon_device_stream(device);
    CHECK(tenon_module_load(device, "shielding", &shielding));
    CHECK(tenon_kernel_get(shielding, "transport", &transport));
    CHECK(tenon_alloc(stream, "cross sections", TENON_STRUCT(cross_section), ROWS, &sections));
    CHECK(tenon_upload(stream, sections, table, sizeof table));

    int64_t reflected = 0, transmitted = 0;
    CHECK(TENON_LAUNCH(stream, transport, tenon_items(particles), particles, seed,
                       TENON_STRUCT_ARG(experiment, &setup), ROWS, sections, &reflected,
                       &transmitted));
    CHECK(tenon_device_close(device));

    double exactly_reflected, exactly_transmitted;
    solve(setup, &exactly_reflected, &exactly_transmitted);
    bool is_right = agrees("reflected", reflected, particles, exactly_reflected);
    is_right &= agrees("transmitted", transmitted, particles, exactly_transmitted);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
