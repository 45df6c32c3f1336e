/* One device with the probe kernels, for a whole suite. */
#ifndef TESTS_LAUNCH_FIXTURE_H
#define TESTS_LAUNCH_FIXTURE_H

#include "support/support.h"

static tenon_device *device;
static tenon_stream *stream;

static inline tenon_kernel *probe(const char *name)
{
    return support_kernel(support_load(device, "probes"), name);
}

static inline tenon_buffer zeros(const char *label, tenon_type type, int64_t count)
{
    tenon_buffer buffer;
    assert_ok(tenon_alloc_filled(stream, label, type, count, TENON_ARG(0), &buffer));
    return buffer;
}

#define RUN_ON_DEVICE(tests)                                        \
    (device = support_open(), stream = tenon_device_stream(device), \
     close_after(cmocka_run_group_tests(tests, NULL, NULL)))

static inline int close_after(int failures)
{
    return tenon_device_close(device) != TENON_OK || failures != 0;
}

#endif
