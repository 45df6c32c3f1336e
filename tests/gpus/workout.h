/* One use of every slot of the backend, which stops at the first failure and still closes. */
#ifndef TESTS_GPUS_WORKOUT_H
#define TESTS_GPUS_WORKOUT_H

#include "fixture.h"

#define STEP(call) (void)(status || (status = (call)))

/* A transposing upload goes through the staging ring, and a pinned download does not. */
static inline tenon_status transfer_on(tenon_device *device, tenon_buffer x, const double host[4])
{
    tenon_stream *stream = tenon_device_stream(device);
    tn_layout rows, columns;
    void *pinned = NULL;
    tenon_status status = tenon_layout_make(2, NULL, (int64_t[]){2, 2}, NULL, &rows);
    STEP(tenon_layout_permute(&rows, (int32_t[]){1, 0}, &columns));
    STEP(tenon_pinned_alloc(device, 4 * sizeof *host, &pinned));
    STEP(tenon_array_upload(stream, x, &columns, host, &rows, 4 * sizeof *host));
    STEP(tenon_download_async(stream, pinned, x, 4 * sizeof *host));
    return status;
}

static inline tenon_status work_on(tenon_device *device, double host[4])
{
    tenon_stream *first = tenon_device_stream(device), *second = NULL;
    tenon_event *start = NULL, *end = NULL;
    tenon_module *module = NULL;
    tenon_kernel *kernel = NULL;
    tenon_buffer x = {0}, y = {0};
    double seconds;

    tenon_status status = tenon_stream_create(device, &second);
    STEP(tenon_event_create(device, &start));
    STEP(tenon_event_create(device, &end));
    STEP(tenon_module_load_from(device, support_path("lib/tenon-tests"), "recorded", &module));
    STEP(tenon_kernel_get(module, "mixed", &kernel));
    STEP(tenon_alloc(first, "x", TENON_F64, 4, &x));
    STEP(tenon_alloc(first, "y", TENON_F64, 4, &y));
    STEP(transfer_on(device, x, host));
    STEP(tenon_upload(first, x, host, 4 * sizeof *host));
    STEP(tenon_event_record(first, start));
    STEP(tenon_stream_wait(second, start));
    STEP(TENON_LAUNCH(second, kernel, tenon_items(4), 1, 4, x, 2.0));
    STEP(tenon_copy(second, y, x));
    STEP(tenon_copy_between(first, x, second, y));
    STEP(tenon_event_record(second, end));
    STEP(tenon_event_elapsed(start, end, &seconds));
    STEP(tenon_download(second, host, y, 4 * sizeof *host));
    return status;
}

static inline tenon_status workout(const char *selector)
{
    double host[4] = {1, 2, 3, 4};
    tenon_device *device = NULL;
    tenon_status status = tenon_device_open(selector, &device);
    STEP(work_on(device, host));
    const tenon_status closed = tenon_device_close(device);
    return status ? status : closed;
}

#endif
