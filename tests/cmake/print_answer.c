/* Prints what the kernel "answer" of the plugin "demo" in a folder writes. */
#include <tenon/tenon.h>

#include <stdio.h>

int main(int count, char **arguments)
{
    tenon_device *device = NULL;
    tenon_module *demo;
    tenon_kernel *kernel;
    tenon_buffer buffer;
    double answer = 0;
    const int failed = count != 2 || tenon_device_open("cpu", &device) ||
                       tenon_module_load_from(device, arguments[1], "demo", &demo) ||
                       tenon_kernel_get(demo, "answer", &kernel) ||
                       tenon_alloc(tenon_device_stream(device), "answer", TENON_F64, 1, &buffer) ||
                       TENON_LAUNCH(tenon_device_stream(device), kernel, tenon_items(1), buffer) ||
                       tenon_download(tenon_device_stream(device), &answer, buffer, sizeof answer);
    if (failed)
        puts(tenon_last_error());
    else
        printf("answer=%g.\n", answer);
    tenon_device_close(device);
    return failed;
}
