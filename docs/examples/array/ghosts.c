/* Keeps periodic rows transposed on the device, with a ghost cell at each end. It fills those from
 * the far ends, and takes central differences. */
#include <tenon/tenon.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    ROWS = 100,
    CELLS = 38
};

static void check(tenon_status status)
{
    if (status != TENON_OK) {
        fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
        exit(EXIT_FAILURE);
    }
}

static void copy_cell(tenon_stream *stream, tenon_buffer u, const tn_layout *padded, int64_t to,
                      int64_t from)
{
    tn_layout ghost, source;
    check(tenon_layout_box(padded, (int64_t[]){0, to}, (int64_t[]){ROWS, 1}, &ghost));
    check(tenon_layout_box(padded, (int64_t[]){0, from}, (int64_t[]){ROWS, 1}, &source));
    check(tenon_array_copy(stream, u, &ghost, u, &source));
}

int main(void)
{
    static float host[ROWS][CELLS];
    for (int row = 0; row < ROWS; ++row)
        for (int i = 0; i < CELLS; ++i)
            host[row][i] = (float)(row * i);

    tenon_device *device;
    tenon_module *slopes;
    tenon_kernel *difference;
    check(tenon_device_open(NULL, &device));
    tenon_stream *stream = tenon_device_stream(device);
    check(tenon_module_load(device, "slopes", &slopes));
    check(tenon_kernel_get(slopes, "difference", &difference));

    tn_layout on_host, padded, interior;
    tenon_buffer u, slope;
    check(tenon_layout_make(2, NULL, (int64_t[]){ROWS, CELLS}, (int32_t[]){1, 0}, &on_host));
    check(tenon_layout_make(2, (int64_t[]){0, -1}, (int64_t[]){ROWS, CELLS + 2}, NULL, &padded));
    check(tenon_layout_box(&padded, on_host.lower, on_host.extent, &interior));
    check(tenon_alloc(stream, "u", TENON_F32, padded.count, &u));
    check(tenon_array_upload(stream, u, &interior, host, &on_host, sizeof host));

    copy_cell(stream, u, &padded, -1, CELLS - 1);
    copy_cell(stream, u, &padded, CELLS, 0);
    check(tenon_alloc(stream, "slope", TENON_F32, padded.count, &slope));
    check(TENON_LAUNCH(stream, difference, tenon_items(on_host.count), tenon_layout_arg(&interior),
                       u, slope));
    check(tenon_array_download(stream, host, &on_host, slope, &interior, sizeof host));
    check(tenon_device_close(device));

    int wrong = 0;
    for (int row = 0; row < ROWS; ++row)
        for (int i = 0; i < CELLS; ++i)
            wrong += host[row][i] != (float)(row * (i == 0 || i == CELLS - 1 ? 2 - CELLS : 2));
    printf("%d of %d differences are wrong\n", wrong, ROWS * CELLS);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
