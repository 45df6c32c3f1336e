/* What the MPI standard asks of a library, on two ranks. This program watches the calls through
 * MPI's profiling interface. */
#include "fixture.h"

#include <pthread.h>

#define REFUSED TENON_ERROR_INVALID_ARGUMENT

enum {
    MOST_REQUESTS = 16
};

static MPI_Comm used = MPI_COMM_NULL; /* by the latest plan */
static MPI_Request active[MOST_REQUESTS];
static int active_count;

int MPI_Recv_init(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
                  MPI_Request *request)
{
    used = comm;
    return PMPI_Recv_init(buffer, count, type, source, tag, comm, request);
}

int MPI_Start(MPI_Request *request)
{
    assert_in_range(active_count, 0, MOST_REQUESTS - 1);
    active[active_count++] = *request;
    return PMPI_Start(request);
}

int MPI_Wait(MPI_Request *request, MPI_Status *status)
{
    for (int i = active_count - 1; i >= 0; --i) {
        if (active[i] == *request)
            active[i] = active[--active_count];
    }
    return PMPI_Wait(request, status);
}

static void open_on(MPI_Comm communicator)
{
    assert_ok(tenon_mpi_open(communicator, "cpu", &mpi));
    stream = tenon_device_stream(tenon_mpi_describe(mpi)->device);
}

static void the_communicators_attributes_and_assertions_are_not_inherited(void **state)
{
    (void)state;
    static const char *const assertions[] = {"mpi_assert_allow_overtaking",
                                             "mpi_assert_no_any_source", "mpi_assert_exact_length"};
    MPI_Comm own = MPI_COMM_NULL;
    MPI_Info hints = MPI_INFO_NULL;
    int key = MPI_KEYVAL_INVALID, is_set = 0;
    MPI_Info_create(&hints);
    for (size_t i = 0; i < COUNT_OF(assertions); ++i)
        MPI_Info_set(hints, assertions[i], "true");
    MPI_Comm_dup_with_info(MPI_COMM_WORLD, hints, &own);
    MPI_Info_free(&hints);
    MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &key, NULL);
    MPI_Comm_set_attr(own, key, &key);

    open_on(own);
    (void)ring_create(mpi);
    MPI_Comm_get_info(used, &hints);
    for (size_t i = 0; i < COUNT_OF(assertions); ++i) {
        char value[16] = "";
        MPI_Info_get(hints, assertions[i], (int)sizeof value - 1, value, &is_set);
        assert_string_not_equal(value, "true");
    }
    void *attribute = NULL;
    MPI_Comm_get_attr(used, key, (void *)&attribute, &is_set);
    assert_false(is_set);
    assert_ok(tenon_mpi_close(mpi));
    MPI_Info_free(&hints);
    MPI_Comm_free(&own);
    MPI_Comm_free_keyval(&key);
}

static void ranks_keep_their_order_and_an_intercommunicator_is_refused(void **state)
{
    (void)state;
    MPI_Comm reversed = MPI_COMM_NULL, between = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
    open_on(reversed);
    assert_int_equal(tenon_mpi_describe(mpi)->rank, 1 - rank);
    assert_ok(tenon_mpi_close(mpi));
    MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, 1 - rank, 0, &between);
    assert_fails(tenon_mpi_open(between, "cpu", &mpi), REFUSED, "intercommunicator");
    MPI_Comm_free(&between);
    MPI_Comm_free(&reversed);
}

static void *call_from_another_thread(void *halo)
{
    tenon_mpi *second = NULL;
    const char *level = "MPI_THREAD_FUNNELED";
    assert_fails(tenon_mpi_open(MPI_COMM_WORLD, "cpu", &second), REFUSED, level, "thread");
    assert_fails(tenon_mpi_agree(mpi, TENON_OK), REFUSED, level);
    assert_fails(tenon_halo_end(halo), REFUSED, level);
    assert_fails(tenon_halo_destroy(halo), REFUSED, level);
    assert_fails(tenon_mpi_close(mpi), REFUSED, level);
    assert_non_null(tenon_halo_describe(halo));
    return NULL;
}

static void *end_from_another_thread(void *halo)
{
    assert_ok(tenon_halo_end(halo));
    return NULL;
}

static void other_threads_may_call_only_if_the_thread_level_allows(void **state)
{
    (void)state;
    int level = MPI_THREAD_SINGLE;
    pthread_t other;
    MPI_Query_thread(&level);
    const bool may_call = level >= MPI_THREAD_SERIALIZED;
    open_on(MPI_COMM_WORLD);
    tenon_halo *halo = ring_create(mpi);
    const tenon_buffer field = ring_field(1);
    assert_ok(tenon_halo_begin(stream, halo, TENON_HALO_INSERT, &field, 1));
    assert_int_equal(pthread_create(&other, NULL,
                                    may_call ? end_from_another_thread : call_from_another_thread,
                                    halo),
                     0);
    assert_int_equal(pthread_join(other, NULL), 0);
    if (!may_call)
        assert_ok(tenon_halo_end(halo));
    ring_expect_and_free(field, 1);
    assert_ok(tenon_mpi_close(mpi));
}

static void no_request_is_active_when_mpi_ends(void **state)
{
    (void)state;
    active_count = 0;
    open_on(MPI_COMM_WORLD);
    tenon_halo *begun = ring_create(mpi), *failed = ring_create(mpi);
    const tenon_buffer field = ring_field(1);
    assert_ok(tenon_halo_begin(stream, begun, TENON_HALO_INSERT, &field, 1));
    assert_fails(tenon_halo_begin(stream, failed, TENON_HALO_INSERT, &field, 0), REFUSED, "fields");
    assert_int_equal(active_count, 3);
    MPI_Finalize();
    assert_int_equal(active_count, 0);
    assert_ok(tenon_mpi_close(mpi));
}

/* With the argument "serialized", MPI is started at that thread level. */
int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_communicators_attributes_and_assertions_are_not_inherited),
        cmocka_unit_test(ranks_keep_their_order_and_an_intercommunicator_is_refused),
        cmocka_unit_test(other_threads_may_call_only_if_the_thread_level_allows),
        cmocka_unit_test(no_request_is_active_when_mpi_ends)};
    const bool is_serialized = argc > 1 && strcmp(argv[1], "serialized") == 0;
    fixture_start_at(is_serialized ? MPI_THREAD_SERIALIZED : MPI_THREAD_FUNNELED);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
