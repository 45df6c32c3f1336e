/* Which of a backend's unlike devices three ranks spread over. This program stands in for the list
 * of devices, and behind each entry is the cpu backend. */
#include "fixture.h"

#include <tenon/inspect.h>

static tenon_device_info first, second;
static const tenon_device_info *const devices[] = {&first, &second};
static const tenon_device_list list = {.devices = devices, .count = COUNT_OF(devices)};

tenon_status tenon_list_devices(const char *selector, const tenon_device_list **report)
{
    (void)selector;
    *report = &list;
    return TENON_OK;
}

void tenon_report_release(const void *report)
{
    assert_ptr_equal(report, &list);
}

/* How many ranks are on this one's device, when a GPU with fp64 is listed before the other. */
static int sharers_beside(uint32_t kind, bool has_fp64)
{
    first =
        (tenon_device_info){.id = "cpu:0", .kind = TENON_DEVICE_GPU, .has_fp64 = 1, .uuid = {1}};
    second = (tenon_device_info){.id = "cpu:0", .kind = kind, .has_fp64 = has_fp64, .uuid = {2}};
    assert_ok(tenon_mpi_open(MPI_COMM_WORLD, "cpu", &mpi));
    const int sharers = tenon_mpi_describe(mpi)->sharers;
    assert_ok(tenon_mpi_close(mpi));
    return sharers;
}

static void ranks_share_a_gpu_before_one_takes_a_lesser_device(void **state)
{
    (void)state;
    assert_int_equal(sharers_beside(TENON_DEVICE_GPU, true), rank == 1 ? 1 : 2);
    assert_int_equal(sharers_beside(TENON_DEVICE_CPU, true), 3);
    assert_int_equal(sharers_beside(TENON_DEVICE_ACCELERATOR, true), 3);
    assert_int_equal(sharers_beside(TENON_DEVICE_GPU, false), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_share_a_gpu_before_one_takes_a_lesser_device)};
    fixture_start();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    MPI_Finalize();
    return failures;
}
