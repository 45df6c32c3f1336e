/* Sums a row of ones over a sliding window, whose width sizes the kernel's shared array. */
#include <tenon/tenon.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    N = 1000,
    WIDTH = 75
};

int main(void)
{
    tenon_device *device = NULL;
    tenon_module *window;
    tenon_kernel *window_sums;
    tenon_buffer x, y;
    uint64_t limit_bytes = 0;
    float sums[N];
    const tenon_status opened = tenon_device_open(NULL, &device);
    if (opened != TENON_OK) {
        fprintf(stderr, "%s: %s\n", tenon_status_name(opened), tenon_last_error());
        return EXIT_FAILURE;
    }
    tenon_stream *stream = tenon_device_stream(device);
    if (tenon_device_shared_limit(device, &limit_bytes) ||
        tenon_module_load(device, "window", &window) ||
        tenon_kernel_get(window, "window_sums", &window_sums) ||
        tenon_alloc_filled(stream, "x", TENON_F32, N + WIDTH - 1, TENON_ARG(1.0F), &x) ||
        tenon_alloc(stream, "y", TENON_F32, N, &y) ||
        TENON_LAUNCH(stream, window_sums, tenon_groups((N + 255) / 256, 256), N, WIDTH, x, y) ||
        tenon_download(stream, sums, y, sizeof sums) || tenon_device_close(device)) {
        fprintf(stderr, "%s\n", tenon_last_error());
        return EXIT_FAILURE;
    }
    int wrong = 0;
    for (int i = 0; i < N; ++i)
        wrong += sums[i] != WIDTH;
    printf("%d sums are wrong; a group may have %" PRIu64 " bytes\n", wrong, limit_bytes);
    return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}
