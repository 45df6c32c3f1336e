/* MPI's own failures, on two ranks. This program stands before MPI, by its profiling interface, and
 * spoils calls of the second rank. */
#include "fixture.h"

#define ERRS (rank == 1)

static int receive_shortfall, send_shortfall, starts_until_failure;

int MPI_Recv_init(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
                  MPI_Request *request)
{
    return PMPI_Recv_init(buffer, count - receive_shortfall, type, source, tag, comm, request);
}

int MPI_Send_init(const void *buffer, int count, MPI_Datatype type, int dest, int tag,
                  MPI_Comm comm, MPI_Request *request)
{
    return PMPI_Send_init(buffer, count - send_shortfall, type, dest, tag, comm, request);
}

int MPI_Start(MPI_Request *request)
{
    const bool fails = starts_until_failure > 0 && --starts_until_failure == 0;
    return fails ? MPI_ERR_INTERN : PMPI_Start(request);
}

static int set_up(void **state)
{
    (void)state;
    receive_shortfall = send_shortfall = starts_until_failure = 0;
    assert_ok(tenon_mpi_open(MPI_COMM_WORLD, "cpu", &mpi));
    stream = tenon_device_stream(tenon_mpi_describe(mpi)->device);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    assert_ok(tenon_mpi_close(mpi));
    return 0;
}

static tenon_status exchange(tenon_halo *halo, tenon_buffer field)
{
    const tenon_status status = tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &field, 1);
    return status == TENON_OK ? tenon_halo_end(halo) : status;
}

/* The messages of a plan may be out of step after a failure, so it must deliver no more. */
static void expect_out_of_service(tenon_halo *halo, int failed_rank)
{
    const tenon_buffer field = ring_field(0);
    if (rank == failed_rank)
        assert_fails(exchange(halo, field), TENON_ERROR_DRIVER, "earlier exchange", "destroy");
    else
        assert_fails(exchange(halo, field), TENON_ERROR_PEER, "sent nothing");
    fixture_expect(field, (const int64_t[]){10 * rank, 10 * rank + 1, -1, -1});
    /* The last message may fail as the first did. */
    const tenon_status status = tenon_halo_destroy(halo);
    assert_true(status == TENON_OK || (status == TENON_ERROR_DRIVER && rank == failed_rank));
    assert_null(tenon_halo_describe(halo));
}

static void a_failed_message_is_reported_with_its_cause_and_rank(void **state)
{
    (void)state;
    receive_shortfall = ERRS;
    tenon_halo *halo = ring_create(mpi);
    const tenon_status status = exchange(halo, ring_field(1));
    if (ERRS)
        assert_fails(status, TENON_ERROR_DRIVER, "from rank 0", "truncated");
    else
        assert_ok(status);
    expect_out_of_service(halo, 1);
}

static void a_short_message_is_not_unpacked(void **state)
{
    (void)state;
    send_shortfall = ERRS;
    tenon_halo *halo = ring_create(mpi);
    const tenon_status status = exchange(halo, ring_field(1));
    if (ERRS)
        assert_ok(status);
    else
        assert_fails(status, TENON_ERROR_DRIVER, "from rank 1", "15 bytes", "16");
    expect_out_of_service(halo, 0);
}

static void fail_a_start(int which)
{
    tenon_halo *halo = ring_create(mpi);
    starts_until_failure = ERRS ? which : 0;
    if (ERRS)
        assert_fails(exchange(halo, ring_field(1)), TENON_ERROR_DRIVER, "rank 0", "MPI_Start");
    else
        assert_fails(exchange(halo, ring_field(1)), TENON_ERROR_PEER, "rank 1 sent nothing");
    expect_out_of_service(halo, 1);
}

static void a_send_that_cannot_start_reaches_the_neighbour(void **state)
{
    (void)state;
    fail_a_start(2);
}

static void expect_a_new_plan_to_work(void)
{
    const tenon_buffer field = ring_field(7);
    assert_ok(exchange(ring_create(mpi), field));
    ring_expect_and_free(field, 7);
}

static void the_message_that_a_failed_receive_left_reaches_no_later_plan(void **state)
{
    fail_a_start(1);
    /* Tags are taken in turn, so after these the failed plan's would be next. */
    tenon_halo *halo = NULL;
    for (int i = 1; i < 4096; ++i) {
        assert_ok(
            tenon_halo_create_lists(mpi, 0, NULL, 0, (tenon_halo_data){TENON_U8, 1, 1}, &halo));
        assert_ok(tenon_halo_destroy(halo));
    }
    expect_a_new_plan_to_work();
    assert_int_equal(tear_down(state) + set_up(state), 0);
    expect_a_new_plan_to_work();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_failed_message_is_reported_with_its_cause_and_rank,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_short_message_is_not_unpacked, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_send_that_cannot_start_reaches_the_neighbour, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            the_message_that_a_failed_receive_left_reaches_no_later_plan, set_up, tear_down)};
    fixture_start();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    MPI_Finalize();
    return failures;
}
