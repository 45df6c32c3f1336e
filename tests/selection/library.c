#include "library.h"

#include "base/error.h"

static tenon_device *device;
static tenon_kernel *which;

static tenon_status start(const char *folder)
{
    tenon_module *module;
    TRY(tenon_device_open("cpu", &device));
    TRY(tenon_module_load_from(device, folder, "which", &module));
    return tenon_kernel_get(module, "which", &which);
}

static tenon_status ask(int32_t *build)
{
    tenon_stream *stream = tenon_device_stream(device);
    tenon_buffer answer;
    TRY(tenon_alloc(stream, "answer", TENON_I32, 1, &answer));
    TRY(TENON_LAUNCH(stream, which, tenon_items(1), answer));
    return tenon_download(stream, build, answer, sizeof *build);
}

static tenon_status stop(void)
{
    return tenon_device_close(device);
}

const library LIBRARY = {start, ask, stop};
