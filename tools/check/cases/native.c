/* The native extension. Tenon's own handles stand in for an application's. */
#include "case.h"

enum {
    COUNT = 1000,
    MARK = 0x01020304
};

static void check_supported(check_run *run, tenon_status status, const char *call)
{
    if (status == TENON_ERROR_UNSUPPORTED)
        check_unsupported(run, "%s", tenon_last_error());
    check_status(run, status, TENON_OK, call);
}

/* MARK in all but the first and last element. */
static const int32_t *marked_inside(check_run *run)
{
    int32_t *expected = check_host(run, COUNT * sizeof *expected);
    for (int i = 1; i < COUNT - 1; ++i)
        expected[i] = MARK;
    return expected;
}

static void adopted_stream(check_run *run)
{
    tenon_native native;
    tenon_device *device = NULL;
    tenon_stream *stream = NULL;
    check_supported(run, tenon_stream_native(run->stream, &native), "tenon_stream_native");
    const tenon_buffer buffer = check_zeros(run, TENON_I32, COUNT);
    CHECK_OK(run, tenon_device_adopt(run->info->id, native.stream, &device));
    CHECK_OK(run, tenon_stream_adopt(device, native.stream, &stream));

    /* All three are one native stream, so they need no events between them. */
    const tenon_buffer inside = check_slice(run, buffer, 1, COUNT - 2);
    CHECK_OK(run, tenon_fill(tenon_device_stream(device), inside, TENON_ARG(1)));
    CHECK_OK(run, tenon_fill(stream, inside, TENON_ARG(MARK)));
    check_holds(run, buffer, marked_inside(run), "a buffer filled on adopted streams");
    CHECK_OK(run, tenon_device_close(device));
    CHECK_OK(run, tenon_sync(run->stream));
}

static void wrapped_device_memory(check_run *run)
{
    const tenon_buffer buffer = check_zeros(run, TENON_I32, COUNT);
    void *memory = NULL;
    uint64_t offset_bytes = 0;
    tenon_buffer wrapped;
    check_supported(run, tenon_buffer_native(run->stream, buffer, &memory, &offset_bytes),
                    "tenon_buffer_native");
    const int64_t first = (int64_t)(offset_bytes / sizeof(int32_t));
    CHECK_OK(run,
             tenon_buffer_wrap(run->stream, "alias", TENON_I32, first + COUNT, memory, &wrapped));
    CHECK_OK(run, tenon_fill(run->stream, check_slice(run, wrapped, first + 1, COUNT - 2),
                             TENON_ARG(MARK)));
    CHECK_REFUSED(run, tenon_copy(run->stream, buffer, check_slice(run, wrapped, first, COUNT)),
                  TENON_ERROR_INVALID_ARGUMENT);
    CHECK_OK(run, tenon_free(run->stream, wrapped));
    check_holds(run, buffer, marked_inside(run), "a buffer filled through its native memory");
}

static void wrapped_host_memory(check_run *run)
{
    int32_t *host = check_host(run, COUNT * sizeof *host);
    tenon_buffer wrapped;
    check_supported(
        run, tenon_buffer_wrap_host(run->stream, "host", TENON_I32, COUNT - 2, host + 1, &wrapped),
        "tenon_buffer_wrap_host");
    CHECK_OK(run, tenon_fill(run->stream, wrapped, TENON_ARG(MARK)));
    CHECK_OK(run, tenon_sync(run->stream));
    const int32_t *expected = marked_inside(run);
    for (int i = 0; i < COUNT; ++i)
        CHECK_THAT(run, host[i] == expected[i], "the host sees %d in element %d", host[i], i);

    host[7] = -7;
    check_holds(run, wrapped, host + 1, "wrapped memory that the host has changed");
    CHECK_OK(run, tenon_free(run->stream, wrapped));
}

static const check_case cases[] = {
    {"adopted_stream", adopted_stream, 0, 0},
    {"wrapped_device_memory", wrapped_device_memory, 0, 0},
    {"wrapped_host_memory", wrapped_host_memory, 0, 0},
};

CHECK_TOPIC("native", cases)
