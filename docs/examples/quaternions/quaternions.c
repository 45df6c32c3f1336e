/* Normalises two quaternions, whose lengths are 5 and 10, with wide loads and stores. */
#include <tenon/tenon.h>

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    float parts[] = {1, 2, 2, 4, 0, -6, 0, 8};
    const float expected[] = {0.2F, 0.4F, 0.4F, 0.8F, 0, -0.6F, 0, 0.8F};
    tenon_device *device = NULL;
    tenon_module *unit;
    tenon_kernel *normalise;
    tenon_buffer x;
    const tenon_status opened = tenon_device_open(NULL, &device);
    if (opened != TENON_OK) {
        fprintf(stderr, "%s: %s\n", tenon_status_name(opened), tenon_last_error());
        return EXIT_FAILURE;
    }
    tenon_stream *stream = tenon_device_stream(device);
    if (tenon_module_load(device, "unit", &unit) ||
        tenon_kernel_get(unit, "normalise", &normalise) ||
        tenon_alloc(stream, "x", TENON_F32, 8, &x) ||
        tenon_upload(stream, x, parts, sizeof parts) ||
        TENON_LAUNCH(stream, normalise, tenon_items(2), 2, x) ||
        tenon_download(stream, parts, x, sizeof parts) || tenon_device_close(device)) {
        fprintf(stderr, "%s\n", tenon_last_error());
        return EXIT_FAILURE;
    }
    float squares = 0;
    for (int i = 0; i < 8; ++i)
        squares += (parts[i] - expected[i]) * (parts[i] - expected[i]);
    printf("the first is %g %g %g %g\n", parts[0], parts[1], parts[2], parts[3]);
    return squares < 1e-12F ? EXIT_SUCCESS : EXIT_FAILURE;
}
