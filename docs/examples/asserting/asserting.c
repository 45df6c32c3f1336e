/* Gathers with one index that is out of range, and checks that the kernel's assertion reports it.
 */
#include <tenon/tenon.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(tenon_status status)
{
    if (status != TENON_OK) {
        fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    const int32_t columns[] = {2, 0, 3};
    const float values[] = {0.5F, 1.5F, 2.5F};
    tenon_device *device;
    tenon_module *module;
    tenon_kernel *gather;
    check(tenon_device_open(NULL, &device));
    check(tenon_module_load(device, "gather", &module));
    check(tenon_kernel_get(module, "gather", &gather));

    tenon_stream *stream = tenon_device_stream(device);
    tenon_buffer column, x, y;
    check(tenon_alloc(stream, "column", TENON_I32, 3, &column));
    check(tenon_alloc(stream, "x", TENON_F32, 3, &x));
    check(tenon_alloc(stream, "y", TENON_F32, 3, &y));
    check(tenon_upload(stream, column, columns, sizeof columns));
    check(tenon_upload(stream, x, values, sizeof values));

    /* The launch itself reports the assertion if it waits, as it does under TENON_SYNC=1. */
    tenon_status status = TENON_LAUNCH(stream, gather, tenon_items(3), 3, 3, column, x, y);
    if (status == TENON_OK)
        status = tenon_sync(stream);
    const int is_reported =
        status == TENON_ERROR_DEVICE_FAULT && strstr(tenon_last_error(), "tn_assert(column[i]");
    printf("%s\n", status == TENON_OK ? "no assertion failed" : tenon_last_error());

    /* The fault sticks to the stream, so closing gives it again. */
    return tenon_device_close(device) == status && is_reported ? EXIT_SUCCESS : EXIT_FAILURE;
}
