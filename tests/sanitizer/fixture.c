#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

tenon_device *device;

int fixture_open(void **state)
{
    (void)state;
    assert_ok(tenon_device_open("sanitizer", &device));
    return 0;
}

/* Closing gives the first report again. */
int fixture_close(void **state)
{
    (void)state;
    assert_int_equal(tenon_device_close(device), TENON_ERROR_DEVICE_FAULT);
    return 0;
}

tenon_stream *fixture_stream(void)
{
    tenon_stream *stream = NULL;
    assert_ok(tenon_stream_create(device, &stream));
    return stream;
}

tenon_buffer fixture_ramp(const char *label, double step)
{
    double values[COUNT];
    for (int i = 0; i < COUNT; ++i)
        values[i] = i * step;
    tenon_stream *stream = tenon_device_stream(device);
    const tenon_buffer buffer = support_upload(stream, label, TENON_F64, COUNT, values);
    assert_ok(tenon_sync(stream));
    return buffer;
}

tenon_buffer fixture_fresh(const char *label)
{
    tenon_buffer buffer;
    assert_ok(tenon_alloc(tenon_device_stream(device), label, TENON_F64, COUNT, &buffer));
    return buffer;
}

tenon_kernel *fixture_kernel(const char *name)
{
    return support_kernel(support_load(device, "sanitizer_cases"), name);
}

tenon_status fixture_move(tenon_stream *stream, int64_t first, tenon_buffer from, tenon_buffer to)
{
    return TENON_LAUNCH(stream, fixture_kernel("move"), tenon_items(to.count), first, to.count,
                        from, to);
}

tenon_buffer fixture_slice(tenon_buffer buffer, int64_t first, int64_t count)
{
    tenon_buffer slice;
    assert_ok(tenon_buffer_slice(buffer, first, count, &slice));
    return slice;
}

tenon_status fixture_launch_case(tenon_module *module, const char *name)
{
    tenon_stream *stream = fixture_stream();
    const tenon_status status =
        TENON_LAUNCH(stream, support_kernel(module, name), tenon_items(COUNT), (int64_t)COUNT,
                     fixture_ramp("ramp", 1), fixture_ramp("zeros", 0), fixture_fresh("fresh"));
    assert_int_equal(tenon_sync(stream), status);
    return status;
}

char *fixture_read(const char *name)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", FOLDER, name);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char *text = NULL;
    size_t size = 0;
    assert_true(getdelim(&text, &size, 0, file) > 0);
    (void)fclose(file);
    return text;
}

tenon_status fixture_compile(const char *name, const char *text, tenon_module **module)
{
    const tenon_compile_options options = {.size_bytes = sizeof options,
                                           .name = name,
                                           .include_folders =
                                               (const char *const[]){FOLDER "/kernels", NULL}};
    return tenon_module_compile(device, text, &options, module);
}
