/* For first-release.sh: runs a kernel of shapes.tn.c, with only what Tenon 1.0 had. */
#include <tenon/tenon.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    NX = 37,
    NY = 41
};

static void check(tenon_status status)
{
    if (status == TENON_OK)
        return;
    (void)fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    tenon_device *device = NULL;
    tenon_module *module = NULL;
    tenon_kernel *plane = NULL;
    tenon_buffer x, y;
    int32_t found[NY][NX];
    const int64_t count = (int64_t)NX * NY;
    check(tenon_device_open("opencl", &device));
    tenon_stream *stream = tenon_device_stream(device);
    check(tenon_module_load_from(device, argv[argc - 1], "variants", &module));
    check(tenon_kernel_get(module, "plane", &plane));
    check(tenon_alloc(stream, "x", TENON_I32, count, &x));
    check(tenon_alloc(stream, "y", TENON_I32, count, &y));
    check(tenon_fill(stream, x, TENON_ARG(2)));
    check(tenon_fill(stream, y, TENON_ARG(0)));
    check(TENON_LAUNCH(stream, plane, tenon_items(count), NX, NY, 1, x, y));
    check(tenon_download(stream, found, y, sizeof found));
    check(tenon_device_close(device));

    for (int j = 0; j < NY; ++j) {
        for (int i = 0; i < NX; ++i) {
            if (found[j][i] != 7 + i + 17 * j)
                return EXIT_FAILURE;
        }
    }
    return puts("all are right") < 0;
}
