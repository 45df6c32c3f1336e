/* Prints what the kernel "answer" of the plugin "demo" in a folder writes, on cpu or the backend
 * that a second argument names. Fails if that leaves this thread flushing denormals. */
#include <tenon/tenon.h>

#include <float.h>
#include <stdio.h>

int main(int count, char **arguments)
{
    tenon_device *device = NULL;
    tenon_module *demo;
    tenon_kernel *kernel;
    tenon_buffer buffer;
    double answer = 0;
    const int failed = count < 2 || tenon_device_open(count > 2 ? arguments[2] : "cpu", &device) ||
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
    volatile double tiny = DBL_MIN;
    tiny /= 2;
    const int flushes = tiny * 2 != DBL_MIN;
    if (flushes)
        puts("denormals are flushed");
    return failed || flushes;
}
