/* Runs a tiled five-point stencil on a sine wave. Each step scales the wave by a known factor,
 * which checks the result. */
#include "heat.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NX = 301,
    NY = 203,
    WAVES_X = 17,
    WAVES_Y = 9,
    STEPS = 50
};

#define CHECK(call)                                                                     \
    do {                                                                                \
        const tenon_status status = (call);                                             \
        if (status != TENON_OK) {                                                       \
            fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error()); \
            return EXIT_FAILURE;                                                        \
        }                                                                               \
    } while (0)

int main(void)
{
    const plate p = {NX, NY, 0.2F};
    const double kx = acos(-1) * WAVES_X / (NX + 1), ky = acos(-1) * WAVES_Y / (NY + 1);
    const double decay = pow(1 + p.rate * (2 * cos(kx) + 2 * cos(ky) - 4), STEPS);
    static float wave[NY][NX];
    for (int y = 0; y < NY; ++y)
        for (int x = 0; x < NX; ++x)
            wave[y][x] = (float)(sin(kx * (x + 1)) * sin(ky * (y + 1)));

    tenon_device *device;
    tenon_module *heat;
    tenon_kernel *diffuse, *largest_error;
    tenon_buffer start, u[2];
    CHECK(tenon_device_open(NULL, &device));
    tenon_stream *stream = tenon_device_stream(device);
    CHECK(tenon_module_load(device, "heat", &heat));
    CHECK(tenon_kernel_get(heat, "diffuse", &diffuse));
    CHECK(tenon_kernel_get(heat, "largest_error", &largest_error));
    CHECK(tenon_alloc(stream, "start", TENON_F32, (int64_t)p.nx * p.ny, &start));
    CHECK(tenon_alloc(stream, "even", TENON_F32, start.count, &u[0]));
    CHECK(tenon_alloc(stream, "odd", TENON_F32, start.count, &u[1]));
    CHECK(tenon_upload(stream, start, wave, sizeof wave));
    CHECK(tenon_copy(stream, u[0], start));

    const int64_t tiles = (int64_t)((p.nx + TILE_X - 1) / TILE_X) * ((p.ny + TILE_Y - 1) / TILE_Y);
    for (int step = 0; step < STEPS; ++step)
        CHECK(TENON_LAUNCH(stream, diffuse, tenon_groups(tiles, TILE_X * TILE_Y),
                           TENON_STRUCT_ARG(plate, &p), u[step % 2], u[1 - step % 2]));
    float error;
    CHECK(TENON_LAUNCH(stream, largest_error, tenon_items(start.count), start.count, decay, start,
                       u[STEPS % 2], &error));

    printf("%s: after %d steps the wave has amplitude %.4f, and the largest error is %.1e\n",
           tenon_device_describe(device)->id, STEPS, decay, error);
    CHECK(tenon_device_close(device));
    return error < 1e-5 ? EXIT_SUCCESS : EXIT_FAILURE;
}
