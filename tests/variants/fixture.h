/* A device that uses variants wherever it may, and what its log says of them. */
#ifndef TESTS_VARIANTS_FIXTURE_H
#define TESTS_VARIANTS_FIXTURE_H

#include "support/support.h"

#include "shared.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static tenon_device *device;
static tenon_stream *stream;
static tenon_module *module;
static char verdicts[1 << 14];

static inline void open_with_variants(void)
{
    (void)setenv("TENON_VARIANTS", "always", 1);
    device = support_open();
    stream = tenon_device_stream(device);
}

static inline int load_kernels(void **state)
{
    (void)state;
    module = support_load(device, "variants");
    return 0;
}

static inline int close_device(void **state)
{
    (void)state;
    return tenon_device_close(device) != TENON_OK;
}

static inline tenon_kernel *kernel_named(const char *name)
{
    return support_kernel(module, name);
}

static inline tenon_status keep_verdicts(tenon_status status)
{
    strncat(verdicts, support_log_end(), sizeof verdicts - strlen(verdicts) - 1);
    return status;
}

#define LAUNCH(kernel, ...) \
    assert_ok(keep_verdicts((support_log_begin(), TENON_LAUNCH(stream, kernel, __VA_ARGS__))))

/* Some LAUNCH of the kernel has used `entry`. The cpu and sanitizer backends have no variants. */
static inline void assert_has_used(const char *kernel, const char *entry)
{
    const char *backend = tenon_device_describe(device)->backend;
    char line[256];
    (void)snprintf(line, sizeof line, "a launch of \"%s\" uses %s", kernel, entry);
    if (strcmp(backend, "cpu") != 0 && strcmp(backend, "sanitizer") != 0)
        assert_contains(verdicts, line);
}

static inline tenon_buffer slice_of(tenon_buffer whole, int64_t first, int64_t count)
{
    tenon_buffer part;
    assert_ok(tenon_buffer_slice(whole, first, count, &part));
    return part;
}

/* Compares a buffer of int32_t with `expected`, and frees it. */
static inline void expect_and_free(tenon_buffer buffer, const int32_t *expected, const char *what)
{
    int32_t *found = malloc((size_t)buffer.count * sizeof *found);
    assert_ok(tenon_download(stream, found, buffer, (size_t)buffer.count * sizeof *found));
    assert_ok(tenon_sync(stream));
    for (int64_t i = 0; i < buffer.count; ++i) {
        if (found[i] != expected[i])
            fail_msg("%s: element %lld is %d, and not %d", what, (long long)i, found[i],
                     expected[i]);
    }
    free(found);
    assert_ok(tenon_free(stream, buffer));
}

#endif
