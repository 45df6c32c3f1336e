/* A complex scalar reaches the plugin intact from each language and compiler. The build defines
 * CALLERS and CXX_CALLERS as lists of those that it found. */
#include "callers.h"

#include "support/support.h"

#include <complex.h>

enum {
    COUNT = 10
};

static tenon_device *device;
static int checks;

void expect_ten(tenon_status status, tenon_stream *stream, tenon_buffer x, const void *sum)
{
    double parts[COUNT][2];
    assert_ok(status);
    assert_ok(tenon_download(stream, parts, x, sizeof parts));
    for (int i = 0; i < COUNT; ++i)
        assert_true(parts[i][0] == 1234 && parts[i][1] == 5678);
    assert_memory_equal(sum, ((double[]){12340, 56780}), sizeof parts[0]);
    assert_ok(tenon_fill(stream, x, TENON_ARG(0)));
    ++checks;
}

static void check_caller(void (*caller)(tenon_stream *stream, tenon_buffer x))
{
    tenon_stream *stream = tenon_device_stream(device);
    tenon_buffer x;
    if (!tenon_device_describe(device)->has_fp64)
        skip();
    checks = 0;
    assert_ok(tenon_alloc_filled(stream, "x", TENON_C128, COUNT, TENON_ARG(0), &x));
    caller(stream, x);
    assert_true(checks > 0);
}

#define X(caller)                                                    \
    void caller(tenon_stream *stream, tenon_buffer x);               \
    static void a_complex_scalar_arrives_from_##caller(void **state) \
    {                                                                \
        (void)state;                                                 \
        check_caller(caller);                                        \
    }
CALLERS
#undef X

/* C puts the number in floating-point registers. The callee looks for its address in the first
 * integer register, and finds the decoy there; with no decoy it would crash. */
#define X(caller)                                                               \
    double caller##_takes_standard(double complex z, const double *decoy);      \
    double caller##_takes_copied(double complex z, const double *decoy);        \
    static void by_value_the_class_goes_wrong_with_##caller(void **state)       \
    {                                                                           \
        (void)state;                                                            \
        const double decoy[] = {-1, -2};                                        \
        assert_true(caller##_takes_standard(1234 + 5678 * I, decoy) == 1234);   \
        assert_true(caller##_takes_copied(1234 + 5678 * I, decoy) == decoy[0]); \
    }
CXX_CALLERS
#undef X

int main(void)
{
    const struct CMUnitTest tests[] = {
#define X(caller) cmocka_unit_test(a_complex_scalar_arrives_from_##caller),
        CALLERS
#undef X
#define X(caller) cmocka_unit_test(by_value_the_class_goes_wrong_with_##caller),
            CXX_CALLERS};
    device = support_open();
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return tenon_device_close(device) != TENON_OK || failed > 0;
}
