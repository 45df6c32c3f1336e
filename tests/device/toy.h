/* A backend with no events, pinned memory or fp64, which does its work only when it is waited for.
 */
#ifndef TESTS_DEVICE_TOY_H
#define TESTS_DEVICE_TOY_H

#include "support/support.h"

#include <tenon/backend/native.h>

enum {
    TOY_IMAGE_BYTES = 1 << 20, /* of device memory that an image takes */
    TOY_STREAM_BYTES = 1 << 20 /* and a stream */
};

extern struct toy {
    uint64_t capacity_bytes, used_bytes;
    size_t queued;        /* on all streams */
    int download_in;      /* counts down with each download, which fails on reaching 0 */
    _Atomic int refusals; /* for lack of memory */
    bool wraps;           /* offers toy_native */

    /* Runs before each wait, allocation, release, wrapping and unwrapping. A failure ends those
     * that can fail. */
    tenon_status (*on_slow_call)(void);
} toy;

/* Wraps memory, and adopts no stream. */
extern const tenon_native_extension toy_native;

/* Opens the one device. Every open shares it. */
tenon_device *toy_open(void);

/* Loads the kernels of a manifest. Null stands for those that do something:
 *
 *     store(int32_t value, int32_t *out)    answer(int32_t value, TN_RESULT(int32_t) out)
 *     crash(int32_t unused)                 complain(int64_t value, TN_RESULT(int64_t) fault)
 *     rest(int32_t unused)                  scale(double factor) */
tenon_module *toy_load(tenon_device *on, const char *manifest);

/* What TOY_TEST opens and loads before each test. */
extern tenon_device *device;
extern tenon_stream *stream;
extern tenon_module *module;

int toy_set_up(void **state);
int toy_tear_down(void **state);

#define TOY_TEST(test) cmocka_unit_test_setup_teardown(test, toy_set_up, toy_tear_down)
#define TOY_LAUNCH(on, name, ...) \
    TENON_LAUNCH(on, support_kernel(module, name), tenon_items(1), __VA_ARGS__)

#endif
