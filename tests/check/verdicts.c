/* "tenon check" passes a sound backend, fails each faulty one in the right case, and refuses what
 * it cannot check. */
#include "command.h"

#include <tenon/inspect.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *faulty_backend(void)
{
    return support_path("lib/tenon-tests/faulty/%s", FAULTY_BACKEND);
}

static const char *faulty_kernels(void)
{
    return support_path("lib/tenon-tests/faulty-kernels/%s", FAULTY_KERNELS);
}

static void assert_exit(int found, int expected)
{
    if (found != expected)
        fail_msg("exit status %d, expected %d, after:\n%s", found, expected, check_output);
}

static int forget_faults(void **state)
{
    (void)state;
    return unsetenv("FAULT") | unsetenv("TENON_PLUGIN_PATH");
}

static void a_sound_backend_passes_even_if_its_work_runs_late(void **state)
{
    (void)state;
    assert_exit(RUN_CHECK("--quick", faulty_backend()), 0);
    assert_contains(check_output, " 0 failed");
}

static void each_fault_of_a_backend_is_caught(void **state)
{
    static const char *const rows[][3] = {
        {"transfers_ignore_offsets", "memory.upload", "an upload: element"},
        {"transfers_ignore_offsets", "memory.download", "a download: element"},
        {"transfers_ignore_offsets", "memory.copy", "a copy: element"},
        {"download_writes_past_the_end", "memory.download", "past the end of the host's array"},
        {"copy_writes_past_the_end", "memory.copy_within_a_buffer",
         "guard zone has changed: byte 1 after"},
        {"launch_ignores_offsets", "arguments.slices", "uint8_t: element"},
        {"truncates_large_arguments", "arguments.large_struct", "element 64 of 225"},
        {"drops_last_index", "faults.raised", "TENON_ERROR_DEVICE_FAULT"},
        {"drops_last_index", "loops.for", "has 0 visits"},
        {"drops_last_index", "memory.fill_scalars", "int8_t: element"},
        {"drops_last_index", "reductions.int64", "the sum of 1 values"},
        {"runs_past_the_end", "memory.fill_scalars", "guard zone has changed"},
        {"launches_twice", "loops.items_3d", "has 2 visits"},
        {"cuts_sums_by_chance", "reductions.same_float_each_run", "one sum gave"},
        {"copy_overtakes_launches", "streams.work_is_in_order", "a copy after launches"},
        {"sync_does_not_wait", "streams.sync_waits", "after another stream's"},
        {"events_order_nothing", "streams.event_orders_streams", "after another stream's"},
        {"events_order_nothing", "streams.event_sync_waits", "after another stream's"},
        {"counts_milliseconds", "streams.elapsed_time", "apart"},
        {"describes_no_memory", "device.description", "no memory"},
    };
    (void)state;
    for (size_t r = 0; r < COUNT_OF(rows); ++r) {
        assert_int_equal(setenv("FAULT", rows[r][0], 1), 0);
        assert_exit(RUN_CHECK("--only", rows[r][1], faulty_backend()), 1);
        assert_contains(check_output, rows[r][2]);
    }
}

static void each_fault_of_a_dialect_is_caught(void **state)
{
    static const char *const rows[][2] = {
        {"atomics.int32", "the count of additions in a buffer"},
        {"atomics.uint64", "imum in a buffer"},
        {"atomics.float", "the count of additions in a buffer"},
        {"groups.shared_memory", "mirrored tiles"},
        {"loops.for_3d", "visits"},
        {"arithmetic.c64_accuracy", "tn_abs"},
        {"arithmetic.c64_special_values", "tn_abs"},
    };
    (void)state;
    assert_int_equal(setenv("TENON_PLUGIN_PATH", faulty_kernels(), 1), 0);
    for (size_t r = 0; r < COUNT_OF(rows); ++r) {
        assert_exit(RUN_CHECK("--device", "cpu", "--only", rows[r][0]), 1);
        assert_contains(check_output, rows[r][1]);
    }
}

static void verdicts_are_counted_apart_and_a_failure_ends_only_its_case(void **state)
{
    (void)state;
    assert_int_equal(setenv("TENON_PLUGIN_PATH", faulty_kernels(), 1), 0);
    const char *cases =
        "arguments.doubles,loops.for_3d,loops.*32_bits,memory.c*,streams.sync_waits";
    assert_exit(RUN_CHECK("--device", "cpu", "--quick", "--only", cases), 1);
    assert_contains(check_output, "have no double precision");
    assert_contains(check_output, "\n3 passed, 1 failed, 1 unsupported, 2 skipped\n");
    assert_exit(RUN_CHECK("--device", "cpu", "--quick", "--only", cases, "--json"), 1);
    assert_contains(check_output, "\"verdict\": \"unsupported\"");
    assert_contains(check_output, "\"failed\": 1");
    assert_exit(RUN_CHECK("--device", "cpu", "--only", "arguments.doubles"), 0);
}

static void a_list_needs_no_device(void **state)
{
    (void)state;
    assert_exit(RUN_CHECK("--list", "--only", "groups,device.reo*", "--device", "absent"), 0);
    assert_string_equal(check_output, "device.reopen\ngroups.shared_memory\ngroups.barrier_orders_"
                                      "buffers\ngroups.barriers_in_a_loop\n");
}

static void what_cannot_be_checked_is_refused(void **state)
{
    (void)state;
    assert_exit(RUN_CHECK("--only", "loops,lopos"), 2);
    assert_contains(check_output, "no case matches \"lopos\"");
    assert_exit(RUN_CHECK("--only", ""), 2);
    assert_exit(RUN_CHECK("--quick", "--exhaustive"), 2);
    assert_exit(RUN_CHECK("--device", "cpu:7", "--json"), 1);
    assert_contains(check_output, "TENON_ERROR_NO_DEVICE");
    assert_exit(RUN_CHECK(support_path("absent.so")), 1);
    assert_contains(check_output, "absent.so");
    assert_exit(RUN_CHECK(faulty_kernels()), 1);
    assert_contains(check_output, "not a backend plugin");
    assert_exit(RUN_CHECK("--device", "auto", faulty_backend()), 1);
    assert_contains(check_output, "--device cannot be \"auto\"");
}

static int name_the_real_backend(void **state)
{
    (void)state;
    const char *path = support_path("lib/tenon/%s", REAL_BACKEND);
    const tenon_inspection *real;
    assert_ok(tenon_inspect(path, &real));
    const int failed = setenv("REAL_BACKEND", path, 1) |
                       setenv("REAL_SYMBOL", real->plugin->symbol, 1) |
                       setenv("OMP_NUM_THREADS", "8", 1);
    tenon_report_release(real);
    return failed;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_backend_passes_even_if_its_work_runs_late),
        cmocka_unit_test_teardown(each_fault_of_a_backend_is_caught, forget_faults),
        cmocka_unit_test_teardown(each_fault_of_a_dialect_is_caught, forget_faults),
        cmocka_unit_test_teardown(verdicts_are_counted_apart_and_a_failure_ends_only_its_case,
                                  forget_faults),
        cmocka_unit_test(a_list_needs_no_device),
        cmocka_unit_test(what_cannot_be_checked_is_refused),
    };
    return cmocka_run_group_tests(tests, name_the_real_backend, NULL);
}
