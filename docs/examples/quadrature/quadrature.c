/* Integrates the sine from 0 to pi, which gives 2, with a table of Gauss points. */
#include <tenon/tenon.h>

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    const int64_t n = 100;
    tenon_device *device = NULL;
    tenon_module *gauss;
    tenon_kernel *integrate;
    float area = 0;
    const tenon_status opened = tenon_device_open(NULL, &device);
    if (opened != TENON_OK) {
        fprintf(stderr, "%s: %s\n", tenon_status_name(opened), tenon_last_error());
        return EXIT_FAILURE;
    }
    if (tenon_module_load(device, "gauss", &gauss) ||
        tenon_kernel_get(gauss, "integrate", &integrate) ||
        TENON_LAUNCH(tenon_device_stream(device), integrate, tenon_items(n), n, &area) ||
        tenon_device_close(device)) {
        fprintf(stderr, "%s\n", tenon_last_error());
        return EXIT_FAILURE;
    }
    printf("the area is %g\n", area);
    return area > 1.9999F && area < 2.0001F ? EXIT_SUCCESS : EXIT_FAILURE;
}
