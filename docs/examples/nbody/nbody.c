/* Lets a spinning cloud of stars fall together, by the leapfrog method. Its energy, momentum and
 * angular momentum must stay as they were, which checks the forces. */
#include "gravity.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    STARS = 300,
    STEPS = 25
};

static const float softening = 0.1F, dt = 0.02F;

#define CHECK(call)                                                                     \
    do {                                                                                \
        const tenon_status status = (call);                                             \
        if (status != TENON_OK) {                                                       \
            fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error()); \
            return EXIT_FAILURE;                                                        \
        }                                                                               \
    } while (0)

typedef struct cloud {
    body stars[STARS];
    vector velocities[STARS];
} cloud;

/* The momentum is along x, and the angular momentum is about z. */
typedef struct totals {
    double kinetic, potential, momentum, angular_momentum;
} totals;

/* Multiples of irrational numbers, less their whole parts, fill a cube evenly. */
static float coordinate(int star, double irrational)
{
    return (float)(2 * fmod(star * irrational, 1) - 1);
}

static void make_cloud(cloud *self)
{
    for (int i = 0; i < STARS; ++i) {
        const body star = {coordinate(i, sqrt(2)), coordinate(i, sqrt(3)), coordinate(i, sqrt(5)),
                           (float)(1 + i % 3) / (2 * STARS)};
        self->stars[i] = star;
        self->velocities[i] = (vector){0.1F - 0.2F * star.y, 0.2F * star.x, 0};
    }
}

static totals add_up(const cloud *self)
{
    totals sum = {0};
    for (int i = 0; i < STARS; ++i) {
        const body a = self->stars[i];
        const vector v = self->velocities[i];
        sum.kinetic += a.mass * (v.x * v.x + v.y * v.y + v.z * v.z) / 2;
        sum.momentum += a.mass * v.x;
        sum.angular_momentum += a.mass * (a.x * v.y - a.y * v.x);
        for (int j = 0; j < i; ++j) {
            const body b = self->stars[j];
            const double dx = b.x - a.x, dy = b.y - a.y, dz = b.z - a.z;
            sum.potential -=
                a.mass * b.mass / sqrt(softening * softening + dx * dx + dy * dy + dz * dz);
        }
    }
    return sum;
}

static bool is_kept(const char *what, double before, double after)
{
    printf("%-16s %9.6f, then %9.6f\n", what, before, after);
    return fabs(after - before) < 1e-4 * fabs(before);
}

int main(void)
{
    static cloud host;
    make_cloud(&host);
    const totals before = add_up(&host);

    tenon_device *device;
    tenon_module *gravity;
    tenon_kernel *attract, *kick, *drift;
    tenon_buffer stars, v, a;
    CHECK(tenon_device_open(NULL, &device));
    tenon_stream *stream = tenon_device_stream(device);
    CHECK(tenon_module_load(device, "gravity", &gravity));
    CHECK(tenon_kernel_get(gravity, "attract", &attract));
    CHECK(tenon_kernel_get(gravity, "kick", &kick));
    CHECK(tenon_kernel_get(gravity, "drift", &drift));
    CHECK(tenon_alloc(stream, "stars", TENON_STRUCT(body), STARS, &stars));
    CHECK(tenon_alloc(stream, "velocities", TENON_STRUCT(vector), STARS, &v));
    CHECK(tenon_alloc(stream, "accelerations", TENON_STRUCT(vector), STARS, &a));
    CHECK(tenon_upload(stream, stars, host.stars, sizeof host.stars));
    CHECK(tenon_upload(stream, v, host.velocities, sizeof host.velocities));

    const tenon_range each = tenon_items(STARS);
    const tenon_range tiles = tenon_groups((STARS + TILE - 1) / TILE, TILE);
    for (int step = 0; step < STEPS; ++step) {
        CHECK(TENON_LAUNCH(stream, drift, each, STARS, dt / 2, v, stars));
        CHECK(TENON_LAUNCH(stream, attract, tiles, STARS, softening, stars, a));
        CHECK(TENON_LAUNCH(stream, kick, each, STARS, dt, a, v));
        CHECK(TENON_LAUNCH(stream, drift, each, STARS, dt / 2, v, stars));
    }
    CHECK(tenon_download(stream, host.stars, stars, sizeof host.stars));
    CHECK(tenon_download(stream, host.velocities, v, sizeof host.velocities));
    CHECK(tenon_device_close(device));

    /* A cloud that never moved would conserve everything too. */
    const totals after = add_up(&host);
    printf("%-16s %9.6f, then %9.6f\n", "kinetic energy", before.kinetic, after.kinetic);
    bool is_right = after.kinetic > 2 * before.kinetic;
    is_right &=
        is_kept("energy", before.kinetic + before.potential, after.kinetic + after.potential);
    is_right &= is_kept("momentum", before.momentum, after.momentum);
    is_right &= is_kept("angular momentum", before.angular_momentum, after.angular_momentum);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
