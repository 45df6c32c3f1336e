/* What the sanitizer's suites share. */
#ifndef TESTS_SANITIZER_FIXTURE_H
#define TESTS_SANITIZER_FIXTURE_H

#include "support/support.h"

enum {
    COUNT = 1000
};

/* The call gives a report that holds each of the strings that follow. */
#define assert_reported(call, ...)                                                               \
    support_assert_fails(call, TENON_ERROR_DEVICE_FAULT, #call, __FILE__, __LINE__, __VA_ARGS__, \
                         (const char *)NULL)

extern tenon_device *device;

/* The setup and teardown of a group of tests, which open and close the sanitizer backend. */
int fixture_open(void **state);
int fixture_close(void **state);

/* A report sticks to its stream, so each case takes a new one. They go with the device. */
tenon_stream *fixture_stream(void);

/* A buffer of COUNT doubles that rise from 0 by `step`, and is ready for every stream. */
tenon_buffer fixture_ramp(const char *label, double step);

/* One that nothing has written. */
tenon_buffer fixture_fresh(const char *label);

/* A kernel of kernels/host.tn.c. */
tenon_kernel *fixture_kernel(const char *name);

/* Launches to[i] = from[first + i], for each element of `to`. */
tenon_status fixture_move(tenon_stream *stream, int64_t first, tenon_buffer from, tenon_buffer to);

tenon_buffer fixture_slice(tenon_buffer buffer, int64_t first, int64_t count);

/* Launches a kernel as kernels/case.h describes, on a new stream. */
tenon_status fixture_launch_case(tenon_module *module, const char *name);

/* The text of a file under tests/sanitizer, which the caller frees. */
char *fixture_read(const char *name);

/* Compiles a text, whose reports then name it `name`. It may include "case.h". */
tenon_status fixture_compile(const char *name, const char *text, tenon_module **module);

#endif
