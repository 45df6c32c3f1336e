/* Opening the cpu backend on three ranks. */
#include "fixture.h"

#include <tenon/plugin.h>

#include <unistd.h>

static tenon_status try_open(const char *selector)
{
    tenon_mpi *opened = NULL;
    const tenon_status status = tenon_mpi_open(MPI_COMM_WORLD, selector, &opened);
    assert_int_equal(opened != NULL, status == TENON_OK);
    return opened ? tenon_mpi_close(opened) : status;
}

static void the_ranks_that_share_a_device_share_its_budget(void **state)
{
    (void)state;
    int64_t alone = 0, shared = 0;
    assert_ok(tenon_mpi_open_fortran(FORTRAN_HANDLE(MPI_COMM_WORLD), "cpu", &mpi));
    const tenon_mpi_info *info = tenon_mpi_describe(mpi);
    assert_true(info->rank == rank && info->size == 3 && info->node_size == 3);
    assert_int_equal(info->sharers, 3);
    assert_string_equal(info->transport, "direct");
    tenon_budget budget = {.block_bytes = 4096, .fields = 1};
    assert_ok(tenon_budget_blocks(info->device, budget, &shared));
    budget.processes = 1;
    assert_ok(tenon_budget_blocks(info->device, budget, &alone));
    assert_int_equal(shared, alone / 3);
    assert_ok(tenon_mpi_close(mpi));
}

static void an_attached_device_outlives_a_part_of_the_world(void **state)
{
    (void)state;
    MPI_Comm part = MPI_COMM_NULL;
    tenon_device *device = NULL;
    MPI_Comm_split(MPI_COMM_WORLD, rank / 2, 0, &part);
    assert_ok(tenon_device_open("cpu", &device));
    assert_ok(tenon_mpi_attach(part, device, &mpi));
    MPI_Comm_free(&part);
    assert_ptr_equal(tenon_mpi_describe(mpi)->device, device);
    assert_int_equal(tenon_mpi_describe(mpi)->size, rank < 2 ? 2 : 1);
    assert_ok(tenon_mpi_agree(mpi, TENON_OK));
    assert_ok(tenon_mpi_close(mpi));
    assert_fails(tenon_mpi_attach(MPI_COMM_WORLD, rank == 1 ? NULL : device, &mpi),
                 TENON_ERROR_INVALID_ARGUMENT, fixture_blame(1), "device");
    assert_ok(tenon_device_close(device));
}

static void one_ranks_failure_reaches_all_with_its_name(void **state)
{
    (void)state;
    assert_fails(try_open(rank == 2 ? "nonesuch" : "cpu"), TENON_ERROR_NOT_FOUND, fixture_blame(2),
                 "nonesuch");
    assert_fails(tenon_mpi_open(MPI_COMM_WORLD, "cpu", rank == 1 ? NULL : &mpi),
                 TENON_ERROR_INVALID_ARGUMENT, fixture_blame(1), "null");
    assert_fails(tenon_mpi_open(MPI_COMM_NULL, "cpu", &mpi), TENON_ERROR_INVALID_ARGUMENT,
                 "communicator is null");
    assert_ok(tenon_mpi_open(MPI_COMM_WORLD, "cpu", &mpi));
    assert_fails(
        tenon_mpi_agree(mpi, rank ? TENON_FAIL(TENON_ERROR_IO, "disk %d", rank) : TENON_OK),
        TENON_ERROR_IO, fixture_blame(1), "disk 1");
    assert_ok(tenon_mpi_close(mpi));
}

static void the_transport_variable_must_be_valid_and_the_same(void **state)
{
    (void)state;
    setenv("TENON_MPI_TRANSPORT", rank == 1 ? "fast" : "", 1);
    assert_fails(try_open("cpu"), TENON_ERROR_INVALID_ARGUMENT, fixture_blame(1), "\"fast\"");
    setenv("TENON_MPI_TRANSPORT", rank == 2 ? "staged" : "", 1);
    assert_fails(try_open("cpu"), TENON_ERROR_INVALID_ARGUMENT, fixture_blame(2), "staged", "auto");
    unsetenv("TENON_MPI_TRANSPORT");
}

static void different_sets_on_one_kind_of_device_conflict(void **state)
{
    (void)state;
    const char *other = support_path("lib/tenon-tests/other-set/halo.cpu.x86-64.x86-64-v2.so");
    if (access(other, R_OK) != 0)
        skip();
    setenv("TENON_PLUGIN_PATH", rank == 1 ? other : "", 1);
    assert_fails(try_open("cpu"), TENON_ERROR_ARCH_CONFLICT, "plugin \"halo\"",
                 "rank 0:", "rank 1:", other, "has x86-64,x86-64-v2");
    unsetenv("TENON_PLUGIN_PATH");

    tenon_module *module = NULL;
    assert_ok(tenon_mpi_open(MPI_COMM_WORLD, "cpu", &mpi));
    assert_fails(tenon_mpi_module_load(mpi, rank == 2 ? "absent" : "halo", &module),
                 TENON_ERROR_NOT_FOUND, fixture_blame(2), "absent");
    assert_null(module);
    setenv("TENON_PLUGIN_PATH", support_path("lib/tenon-tests%s", rank ? "" : "/other-set"), 1);
    assert_fails(tenon_mpi_module_load(mpi, "dawdle", &module), TENON_ERROR_ARCH_CONFLICT,
                 "plugin \"dawdle\"", "has x86-64,x86-64-v2");
    setenv("TENON_PLUGIN_PATH", support_path("lib/tenon-tests"), 1);
    assert_ok(tenon_mpi_module_load(mpi, "dawdle", &module));
    assert_string_equal(tenon_module_describe(module)->name, "dawdle");
    unsetenv("TENON_PLUGIN_PATH");
    assert_ok(tenon_mpi_close(mpi));
}

/* On one rank, where thousands of plans cost little. */
static void tags_run_out_with_a_message_and_come_back(void **state)
{
    (void)state;
    const tenon_halo_data data = {.type = TENON_U8};
    tenon_halo *halo = NULL, *middle = NULL;
    assert_ok(tenon_mpi_open(MPI_COMM_SELF, "cpu", &mpi));
    for (int i = 0; i < 4096; ++i)
        assert_ok(tenon_halo_create_lists(mpi, 0, NULL, 0, data, i == 2000 ? &middle : &halo));
    assert_fails(tenon_halo_create_lists(mpi, 0, NULL, 0, data, &halo), TENON_ERROR_OUT_OF_MEMORY,
                 "4096 plans");
    assert_ok(tenon_halo_destroy(middle));
    assert_ok(tenon_halo_create_lists(mpi, 0, NULL, 0, data, &halo));
    assert_ok(tenon_mpi_close(mpi));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ranks_that_share_a_device_share_its_budget),
        cmocka_unit_test(an_attached_device_outlives_a_part_of_the_world),
        cmocka_unit_test(one_ranks_failure_reaches_all_with_its_name),
        cmocka_unit_test(the_transport_variable_must_be_valid_and_the_same),
        cmocka_unit_test(different_sets_on_one_kind_of_device_conflict),
        cmocka_unit_test(tags_run_out_with_a_message_and_come_back)};
    assert_fails(try_open("cpu"), TENON_ERROR_INVALID_ARGUMENT, "MPI_Init");
    fixture_start();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    MPI_Finalize();
    return failures;
}
