/* Normalises the rows of a matrix, and multiplies it by its own first row. Each product is then the
 * cosine of an angle between rows, which here are at right angles. */
#include <tenon/tenon.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    ROWS = 5,
    WIDTH = 256,
    ENTRIES = ROWS * WIDTH
};

static void check(tenon_status status)
{
    if (status == TENON_OK)
        return;
    fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
    exit(EXIT_FAILURE);
}

static tenon_buffer uploaded(tenon_stream *stream, const char *label, tenon_type type, int count,
                             const void *words)
{
    tenon_buffer buffer;
    check(tenon_alloc(stream, label, type, count, &buffer));
    check(tenon_upload(stream, buffer, words, (size_t)count * sizeof(int32_t)));
    return buffer;
}

int main(void)
{
    static float entries[ENTRIES], cosines[ROWS];
    static int32_t columns[ENTRIES], starts[ROWS + 1];
    for (int at = 0; at < ENTRIES; ++at) {
        const int row = at / WIDTH, column = at % WIDTH;
        entries[at] = (float)(column >> row & 1 ? -1 - row : 1 + row);
        columns[at] = column;
        starts[row + 1] = at + 1;
    }

    tenon_device *device;
    tenon_module *module;
    tenon_kernel *normalise, *product;
    check(tenon_device_open(NULL, &device));
    check(tenon_module_load(device, "rows", &module));
    check(tenon_kernel_get(module, "normalise", &normalise));
    check(tenon_kernel_get(module, "csr_product", &product));
    tenon_stream *stream = tenon_device_stream(device);
    const tenon_buffer a = uploaded(stream, "a", TENON_F32, ENTRIES, entries);
    const tenon_buffer y = uploaded(stream, "y", TENON_F32, ROWS, cosines);
    check(TENON_LAUNCH(stream, normalise, tenon_groups(ROWS, WIDTH), ROWS, a));
    check(TENON_LAUNCH(stream, product, tenon_groups(1, 256), ROWS,
                       uploaded(stream, "starts", TENON_I32, ROWS + 1, starts),
                       uploaded(stream, "columns", TENON_I32, ENTRIES, columns), a, a, y));
    check(tenon_download(stream, cosines, y, sizeof cosines));
    check(tenon_device_close(device));

    float squares = 0;
    for (int row = 0; row < ROWS; ++row) {
        const float error = cosines[row] - (float)(row == 0);
        squares += error * error;
        printf("row %d: %.3f\n", row, cosines[row]);
    }
    return squares < 1e-10F ? EXIT_SUCCESS : EXIT_FAILURE;
}
