/* Describing, opening and closing a device, and loading images on it. */
#include "case.h"
#include "kernels/shared.h"

#include <stdio.h>
#include <string.h>

/* With no rounds, the kernel copies. */
static void expect_working(check_run *run, tenon_stream *stream, tenon_module *module)
{
    enum {
        COUNT = 100
    };
    const uint32_t *values = check_noise(run, COUNT * sizeof *values);
    const tenon_buffer from = check_buffer(run, TENON_U32, COUNT, values);
    const tenon_buffer to = check_buffer(run, TENON_U32, COUNT, NULL);
    tenon_kernel *kernel;
    CHECK_OK(run, tenon_sync(run->stream));
    CHECK_OK(run, tenon_kernel_get(module, "advance", &kernel));
    CHECK_OK(run, TENON_LAUNCH(stream, kernel, tenon_items(COUNT), COUNT, 0, 0, from, to));
    CHECK_OK(run, tenon_sync(stream));
    check_holds(run, to, values, "a kernel's copy");
}

static void description(check_run *run)
{
    const tenon_device_info *info = run->info;
    CHECK_THAT(run, info->name[0], "the device has no name");
    CHECK_THAT(run, info->arch[0], "the device has no architecture tag");
    CHECK_THAT(run, info->memory_bytes > 0, "the device has no memory");
    CHECK_THAT(run, info->compute_units > 0, "the device has no compute units");
    CHECK_THAT(run, info->kind >= TENON_DEVICE_CPU && info->kind <= TENON_DEVICE_ACCELERATOR,
               "the device's kind is %u, which is none", info->kind);
    CHECK_THAT(run, info->has_fp64 || !(run->features & CHECK_FP64),
               "the device claims no double precision, but takes an image that needs it");
}

static void absent_index(check_run *run)
{
    char selector[64];
    (void)snprintf(selector, sizeof selector, "%s:9999", run->info->backend);
    tenon_device *device;
    const tenon_status status = tenon_device_open(selector, &device);
    (void)tenon_device_close(device);
    check_status(run, status, TENON_ERROR_NO_DEVICE, selector);
}

static void second_owner(check_run *run)
{
    tenon_device *other;
    tenon_module *module;
    CHECK_OK(run, tenon_device_open(run->info->id, &other));
    CHECK_THAT(
        run,
        memcmp(tenon_device_describe(other)->uuid, run->info->uuid, sizeof run->info->uuid) == 0,
        "the device's UUID has changed");
    CHECK_OK(run, tenon_module_load(other, "check", &module));
    expect_working(run, tenon_device_stream(other), module);
    CHECK_OK(run, tenon_device_close(other));
    expect_working(run, run->stream, run->module);
}

static void reopen(check_run *run)
{
    check_reopen(run);
    expect_working(run, run->stream, run->module);
}

static void reload(check_run *run)
{
    tenon_kernel *kernel;
    CHECK_OK(run, tenon_module_unload(run->module));
    CHECK_OK(run, tenon_module_load(run->device, "check", &run->module));
    CHECK_REFUSED(run, tenon_kernel_get(run->module, "absent", &kernel), TENON_ERROR_NOT_FOUND);
    expect_working(run, run->stream, run->module);
    check_note(run, "image %s", tenon_module_describe(run->module)->arch);
}

static const check_case cases[] = {
    {"description", description, 0, 0},
    {"absent_index", absent_index, 0, 0},
    {"second_owner", second_owner, 0, 0},
    {"reopen", reopen, 0, 0},
    {"reload", reload, 0, 0},
};

CHECK_TOPIC("device", cases)
