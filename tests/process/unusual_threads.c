/* Tenon on a thread whose stack is small, or whose floating-point modes are not the default. */
#include "compile/fixture.h"
#include "process/child.h"
#include "process/small_stack.h"

#include <fenv.h>
#include <math.h>

/* The compiler folds the first three, which raises "invalid" and "division by zero", and rounds. */
static const char source[] = PREFIX "TN_KERNEL(fold, (float given, TN_GLOBAL float *out))\n"
                                    "{\n"
                                    "    TN_FOR(i, 1) {\n"
                                    "        out[0] = tn_sqrt(-1.0f);\n"
                                    "        out[1] = tn_log(0.0f);\n"
                                    "        out[2] = 1.0f + 0x1p-30f;\n"
                                    "        out[3] = given;\n"
                                    "        out[4] = given + 0x1p-30f;\n"
                                    "    }\n"
                                    "}\n";

static float found[5];

static void compile_and_run(tenon_origin expected)
{
    assert_ok(compile(source, NULL));
    assert_int_equal(origin(), expected);
    tenon_stream *stream = tenon_device_stream(device);
    memset(found, 0, sizeof found);
    const tenon_buffer out = support_upload(stream, "out", TENON_F32, COUNT_OF(found), found);
    assert_ok(
        TENON_LAUNCH(stream, support_kernel(module, "fold"), tenon_items(1), 0x1.00000004p0, out));
    assert_ok(tenon_download(stream, found, out, sizeof found));
}

static void time_an_interval(void)
{
    tenon_event *events[2];
    for (size_t i = 0; i < COUNT_OF(events); ++i) {
        assert_ok(tenon_event_create(device, &events[i]));
        assert_ok(tenon_event_record(tenon_device_stream(device), events[i]));
    }
    double seconds;
    assert_ok(tenon_event_elapsed(events[0], events[1], &seconds));
}

/* From opening the device to closing it, with a compilation, a cache hit and a refusal. */
static void *work(void *unused)
{
    device = support_open();
    compile_and_run(TENON_ORIGIN_COMPILER);
    compile_and_run(TENON_ORIGIN_CACHE);
    assert_fails(compile(PREFIX "#error out of luck\n", NULL), TENON_ERROR_COMPILE, "out of luck");
    time_an_interval();
    assert_ok(tenon_device_close(device));
    return unused;
}

static void check_results(void)
{
    assert_true(isnan(found[0]));
    assert_true(found[1] == -INFINITY);
    assert_true(found[2] == 1 && found[3] == 1 && found[4] == 1);
}

static int work_on_small_stack(long unused)
{
    (void)unused;
    on_small_stack(work, NULL);
    check_results();
    return 0;
}

/* It comes first, and forks, so that the driver starts on that stack. */
static void a_stack_of_64_kilobytes_is_enough(void **state)
{
    (void)state;
    assert_int_equal(in_child(work_on_small_stack, 0, _exit), 0);
}

/* No device was opened before it, so the driver starts under these modes. */
static void traps_and_rounding_are_kept_and_change_nothing(void **state)
{
    (void)state;
    (void)feenableexcept(FE_ALL_EXCEPT);
    const int traps = fegetexcept();
    assert_int_equal(fesetround(FE_UPWARD), 0);
    work(NULL);
    assert_int_equal(fegetexcept(), traps);
    (void)fedisableexcept(FE_INEXACT);
    volatile float one = 1;
    volatile long double long_one = 1;
    assert_true(one + 0x1p-30F > 1 && long_one + 0x1p-120L > 1);
    assert_int_equal(fesetenv(FE_DFL_ENV), 0);
    check_results();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_NEW_CACHE(a_stack_of_64_kilobytes_is_enough),
        WITH_NEW_CACHE(traps_and_rounding_are_kept_and_change_nothing),
    };
    /* PoCL's own cache would spare it the compiling. */
    setenv("POCL_KERNEL_CACHE", "0", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
