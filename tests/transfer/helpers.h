/* What the suites on transfers share. */
#ifndef TESTS_TRANSFER_HELPERS_H
#define TESTS_TRANSFER_HELPERS_H

#include "support/support.h"

#include <stdlib.h>

#define LIST(...) ((const int64_t[]){__VA_ARGS__})
#define AXES(...) ((const int32_t[]){__VA_ARGS__})
#define assert_invalid(call, ...) assert_fails(call, TENON_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

static inline tenon_stream *stream_with_staging(tenon_device *on, const char *bytes)
{
    tenon_stream *made = NULL;
    assert_int_equal(setenv("TENON_STAGING_BYTES", bytes, 1), 0);
    assert_ok(tenon_stream_create(on, &made));
    assert_int_equal(unsetenv("TENON_STAGING_BYTES"), 0);
    return made;
}

#endif
