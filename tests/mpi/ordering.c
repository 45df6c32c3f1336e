/* The order of exchanges among themselves, and against other work on the stream. */
#include "fixture.h"

static void copy_late(tenon_stream *on, tenon_buffer to, tenon_buffer from)
{
    tenon_kernel *kernel =
        support_kernel(support_load(tenon_stream_device(on), "dawdle"), "copy_late");
    assert_ok(TENON_LAUNCH(on, kernel, tenon_items(to.count), to.count, 400000, 0, from, to));
}

static void sends_wait_for_slow_work_before_the_pack(void **state)
{
    (void)state;
    tenon_halo *halo = ring_create(mpi);
    const tenon_buffer field = ring_field(1), later = ring_field(2);
    copy_late(stream, field, later);
    assert_ok(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &field, 1));
    assert_ok(tenon_halo_end(halo));
    ring_expect_and_free(field, 2);
    assert_ok(tenon_free(stream, later));
    assert_ok(tenon_halo_destroy(halo));
}

static void unpacking_waits_for_a_kernel_that_still_reads_the_ghosts(void **state)
{
    (void)state;
    tenon_halo *halo = ring_create(mpi);
    const tenon_buffer field = ring_field(0), seen = ring_field(5);
    assert_ok(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &field, 1));
    copy_late(stream, seen, field);
    assert_ok(tenon_halo_end(halo));
    fixture_expect(seen, (const int64_t[]){10 * rank, 10 * rank + 1, -1, -1});
    ring_expect_and_free(field, 0);
    assert_ok(tenon_free(stream, seen));
    assert_ok(tenon_halo_destroy(halo));
}

static void the_next_exchange_waits_for_a_late_unpacking_on_another_stream(void **state)
{
    (void)state;
    tenon_halo *halo = ring_create(mpi);
    tenon_stream *other = NULL;
    const tenon_buffer first = ring_field(1), second = ring_field(2), spare = ring_field(3);
    assert_ok(tenon_sync(stream));
    assert_ok(tenon_stream_create(tenon_stream_device(stream), &other));
    assert_ok(tenon_halo_begin(other, halo, TENON_HALO_INSERT, &first, 1));
    copy_late(other, spare, first);
    assert_ok(tenon_halo_end(halo));
    assert_ok(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &second, 1));
    assert_ok(tenon_halo_end(halo));
    assert_ok(tenon_stream_destroy(other));
    ring_expect_and_free(first, 1);
    ring_expect_and_free(second, 2);
    assert_ok(tenon_free(stream, spare));
    assert_ok(tenon_halo_destroy(halo));
}

static void a_plan_outlives_the_stream_of_its_last_exchange(void **state)
{
    (void)state;
    tenon_halo *halo = ring_create(mpi);
    for (int64_t salt = 1; salt < 3; ++salt) {
        tenon_stream *brief = NULL;
        const tenon_buffer field = ring_field(salt);
        assert_ok(tenon_sync(stream));
        assert_ok(tenon_stream_create(tenon_stream_device(stream), &brief));
        assert_ok(tenon_halo_begin(brief, halo, TENON_HALO_INSERT, &field, 1));
        assert_ok(tenon_halo_end(halo));
        assert_ok(tenon_stream_destroy(brief));
        ring_expect_and_free(field, salt);
    }
    assert_ok(tenon_halo_destroy(halo));
}

static void plans_begin_and_end_in_any_order_beside_the_applications_messages(void **state)
{
    (void)state;
    tenon_halo *halos[3];
    tenon_buffer fields[3];
    MPI_Request wildcard = MPI_REQUEST_NULL;
    int caught = -1;
    MPI_Irecv(&caught, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &wildcard);
    for (int i = 0; i < 3; ++i) {
        halos[i] = ring_create(mpi);
        fields[i] = ring_field(i);
    }
    for (int i = rank; i < rank + 3; ++i)
        assert_ok(tenon_halo_begin(stream, halos[i % 3], TENON_HALO_INSERT, &fields[i % 3], 1));
    for (int i = 2 * rank + 3; i > 2 * rank; --i)
        assert_ok(tenon_halo_end(halos[i % 3]));
    for (int i = 0; i < 3; ++i) {
        ring_expect_and_free(fields[i], i);
        assert_ok(tenon_halo_destroy(halos[i]));
    }
    MPI_Send(&rank, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
    MPI_Wait(&wildcard, MPI_STATUS_IGNORE);
    assert_int_equal(caught, rank);
}

static void destroying_a_plan_in_flight_leaves_the_others_whole(void **state)
{
    (void)state;
    tenon_halo *halo = ring_create(mpi);
    const tenon_buffer field = ring_field(4);
    assert_ok(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &field, 1));
    if (rank > 0) {
        assert_ok(tenon_halo_end(halo));
        ring_expect_and_free(field, 4);
    }
    assert_ok(tenon_halo_destroy(halo));
    if (rank == 0) {
        fixture_expect(field, (const int64_t[]){4000, 4001, -1, -1});
        assert_ok(tenon_free(stream, field));
    }
}

int run_ordering(void)
{
    const struct CMUnitTest ordering[] = {
        cmocka_unit_test(sends_wait_for_slow_work_before_the_pack),
        cmocka_unit_test(unpacking_waits_for_a_kernel_that_still_reads_the_ghosts),
        cmocka_unit_test(the_next_exchange_waits_for_a_late_unpacking_on_another_stream),
        cmocka_unit_test(a_plan_outlives_the_stream_of_its_last_exchange),
        cmocka_unit_test(plans_begin_and_end_in_any_order_beside_the_applications_messages),
        cmocka_unit_test(destroying_a_plan_in_flight_leaves_the_others_whole)};
    return cmocka_run_group_tests(ordering, NULL, NULL);
}
