/* mpi-test-exchanges [SELECTOR]...: halos and reductions on any number of ranks, which take the
 * selectors in turn. Without any, TENON_BACKEND decides. */
#include "fixture.h"

#include <stdio.h>

static void every_buffer_was_freed(void **state)
{
    (void)state;
    tenon_pool_totals totals;
    assert_ok(tenon_pool_describe(tenon_mpi_describe(mpi)->device, &totals));
    assert_int_equal(totals.live_buffers, 0);
}

static void after_mpi_finalize_calls_are_refused_and_closing_works(void **state)
{
    (void)state;
    tenon_halo *halo = ring_create(mpi), *left_to_close = ring_create(mpi);
    const tenon_buffer field = ring_field(1);
    tenon_mpi *second = NULL;
    double sum = 0;
    MPI_Finalize();
    const tenon_status refused = TENON_ERROR_INVALID_ARGUMENT;
    assert_fails(tenon_halo_begin(stream, halo, 0, &field, 1), refused, "MPI_Finalize");
    assert_fails(tenon_mpi_sum(stream, mpi, field, TENON_ARG(&sum)), refused, "MPI_Finalize");
    assert_fails(tenon_mpi_open(MPI_COMM_WORLD, NULL, &second), refused, "MPI_Finalize");
    assert_ok(tenon_halo_destroy(halo));
    assert_ok(tenon_mpi_close(mpi));
    assert_fails(tenon_halo_destroy(left_to_close), TENON_ERROR_STALE_HANDLE, "plan");
    assert_fails(tenon_mpi_close(mpi), TENON_ERROR_STALE_HANDLE, "tenon_mpi");
}

int main(int argc, char **argv)
{
    fixture_start();
    const tenon_status status =
        tenon_mpi_open(MPI_COMM_WORLD, argc > 1 ? argv[1 + rank % (argc - 1)] : NULL, &mpi);
    if (status != TENON_OK) {
        (void)fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
        MPI_Finalize();
        return status == TENON_ERROR_NO_DEVICE ? SUPPORT_SKIPPED : EXIT_FAILURE;
    }
    const tenon_mpi_info *info = tenon_mpi_describe(mpi);
    stream = tenon_device_stream(info->device);
    (void)printf("rank %d is on %s with %d sharers; %s: %s\n", rank,
                 tenon_device_describe(info->device)->id, info->sharers, info->transport,
                 info->reason);
    const struct CMUnitTest last[] = {
        cmocka_unit_test(every_buffer_was_freed),
        cmocka_unit_test(after_mpi_finalize_calls_are_refused_and_closing_works)};
    int (*const groups[])(void) = {run_grids, run_lists, run_ordering, run_reductions,
                                   run_refusals};
    int failures = 0;
    for (size_t i = 0; i < COUNT_OF(groups); ++i)
        failures += groups[i]();
    return failures + cmocka_run_group_tests(last, NULL, NULL);
}
