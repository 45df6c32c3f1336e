/* A driver that fails, a GPU that faults, and a process that exits. */
#include "workout.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void a_driver_of_another_major_version_is_refused(void **state)
{
    (void)state;
    tenon_device *device = NULL;
    fake_state()->version = IS_CUDA ? 10020 : 40500000;
    assert_fails(tenon_device_open(BACKEND ",cpu?", &device), TENON_ERROR_DRIVER,
                 IS_CUDA ? "supports CUDA 10.2" : "is of ROCm 4", "rebuild");
}

static void an_old_driver_without_a_gpu_is_only_absent(void **state)
{
    (void)state;
    tenon_device *device = NULL;
    fake_reset("");
    fake_state()->version = IS_CUDA ? 10020 : 40500000;
    assert_fails(tenon_device_open(BACKEND, &device), TENON_ERROR_NO_DEVICE, "finds no");
}

static void running_out_of_memory_is_reported_and_the_next_call_works(void **state)
{
    (void)state;
    tenon_device *device = open_gpu(0);
    tenon_stream *stream = tenon_device_stream(device);
    tenon_buffer buffer;
    fake_state()->gpus[0].memory_bytes = fake_state()->gpus[0].used_bytes + (64 << 20);
    assert_fails(tenon_alloc(stream, "vast", TENON_U8, 128 << 20, &buffer),
                 TENON_ERROR_OUT_OF_MEMORY, "vast");
    assert_ok(tenon_alloc(stream, "modest", TENON_U8, 1 << 20, &buffer));
    assert_ok(tenon_device_close(device));
}

static void a_fault_names_the_kernel_sticks_and_spares_other_gpus(void **state)
{
    (void)state;
    tenon_device *device = open_gpu(0);
    tenon_stream *stream = tenon_device_stream(device);
    tenon_buffer y;
    assert_ok(tenon_alloc(stream, "y", TENON_F64, 1, &y));
    assert_ok(TENON_LAUNCH(stream, mixed_kernel(device), tenon_items(1), 0, 1, y, 0));
    fake_state()->gpus[0].fault = FAKE_ILLEGAL_ADDRESS;

    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT, "ILLEGAL_ADDRESS", "mixed");
    assert_fails(tenon_sync(stream), TENON_ERROR_DEVICE_FAULT, "ILLEGAL_ADDRESS");
    assert_ok(workout(BACKEND ":1"));
    assert_fails(tenon_device_close(device), TENON_ERROR_DEVICE_FAULT, "ILLEGAL_ADDRESS");
}

static void the_driver_never_meets_the_application_s_rounding(void **state)
{
    (void)state;
    assert_int_equal(fesetround(FE_UPWARD), 0);
    assert_ok(workout(BACKEND));
    assert_int_equal(fegetround(), FE_UPWARD);
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_int_equal(fake_state()->misuses, 0);
}

/* The calls after which only clean-up is left, whose failures are logged, not returned. */
static uint64_t calls_before_closing(void)
{
    double host[4] = {0};
    tenon_device *device = open_gpu(1);
    assert_ok(work_on(device, host));
    const uint64_t calls = fake_state()->calls;
    assert_ok(tenon_device_close(device));
    return calls;
}

static void each_driver_call_may_fail_without_a_crash_or_a_leak(void **state)
{
    fake_machine *machine = fake_state();
    fake_set_current(0);
    const uint64_t working = calls_before_closing(), all = machine->calls;
    assert_true(working > 50 && all > working);

    for (uint64_t call = 1; call <= all; ++call) {
        (void)fake_setup(state);
        fake_set_current(0);
        machine->failing_call = call;
        const tenon_status status = workout(BACKEND ":1");
        assert_non_null(machine->failed_call);
        assert_string_equal(machine->first_misuse, "");
        if (call <= working)
            assert_fails(status, TENON_ERROR_DRIVER, "(999)");
        assert_int_equal(fake_live_count(), 0);
        if (strcmp(machine->failed_call, "hipSetDevice") != 0)
            assert_int_equal(fake_current(), 0);
    }
    (void)fake_setup(state);
}

static void an_object_that_cannot_be_released_is_named_in_the_log(void **state)
{
    tenon_device *device = open_gpu(1);
    tenon_event *event = NULL;
    assert_ok(tenon_event_create(device, &event));
    fake_set_current(0);
    fake_state()->binding_fails = true;
    support_log_begin();
    const tenon_status status = tenon_event_destroy(event);
    const char *log = support_log_end();
    fake_state()->binding_fails = false;

    assert_ok(status);
    assert_contains(log,
                    IS_CUDA ? "cuEventDestroy was not called" : "hipEventDestroy was not called");
    assert_contains(log, IS_CUDA ? "cuCtxPushCurrent failed" : "hipSetDevice failed");
    assert_ok(tenon_device_close(device));
    assert_string_equal(fake_state()->first_misuse, "");
    assert_int_equal(fake_live_count(), 1);
    (void)fake_setup(state);
}

static tenon_device *left_open;

/* Runs after the driver's own exit handlers. The CUDA driver then refuses calls; the HIP runtime
 * would crash, so it must get none. */
static void call_during_exit(void)
{
    double host[4] = {0};
    fake_state()->exiting = IS_CUDA;
    const uint64_t calls = fake_state()->calls;
    const bool refused = work_on(left_open, host) == TENON_ERROR_DRIVER &&
                         strstr(tenon_last_error(), "the process is exiting");
    (void)tenon_device_close(left_open);
    if (!refused || workout(BACKEND) != TENON_ERROR_DRIVER || fake_state()->calls != calls) {
        (void)fprintf(stderr, "a call during exit was not refused: %s\n", tenon_last_error());
        _exit(EXIT_FAILURE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_MACHINE(a_driver_of_another_major_version_is_refused),
        ON_FAKE_MACHINE(an_old_driver_without_a_gpu_is_only_absent),
        ON_FAKE_MACHINE(running_out_of_memory_is_reported_and_the_next_call_works),
        ON_FAKE_MACHINE(a_fault_names_the_kernel_sticks_and_spares_other_gpus),
        ON_FAKE_MACHINE(the_driver_never_meets_the_application_s_rounding),
        ON_FAKE_MACHINE(each_driver_call_may_fail_without_a_crash_or_a_leak),
        ON_FAKE_MACHINE(an_object_that_cannot_be_released_is_named_in_the_log),
    };
    if (atexit(call_during_exit) != 0)
        return EXIT_FAILURE;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    (void)fake_setup(NULL);
    left_open = open_gpu(0);
    return failures;
}
