/* The same question through Tenon: which build of the plugin "which" runs? */
#include <tenon/tenon.h>

#include <stdio.h>

static tenon_status ask(tenon_device *device)
{
    tenon_stream *stream = tenon_device_stream(device);
    tenon_module *module;
    tenon_kernel *which;
    tenon_buffer answer;
    int32_t build;
    tenon_status status;
    if ((status = tenon_module_load(device, "which", &module)) ||
        (status = tenon_kernel_get(module, "which", &which)) ||
        (status = tenon_alloc(stream, "answer", TENON_I32, 1, &answer)) ||
        (status = TENON_LAUNCH(stream, which, tenon_items(1), answer)) ||
        (status = tenon_download(stream, &build, answer, sizeof build)))
        return status;
    printf("build %d ran, from its image for %s\n", build, tenon_module_describe(module)->arch);
    return TENON_OK;
}

int main(void)
{
    tenon_device *device;
    tenon_status status = tenon_device_open(NULL, &device);
    if (status == TENON_OK)
        status = ask(device);
    if (status != TENON_OK)
        fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
    return tenon_device_close(device) != TENON_OK || status != TENON_OK;
}
