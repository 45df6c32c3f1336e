/* Binding and the choice of transport, on three ranks with fake GPUs. This program also stands in
 * for MPI's answer about them, and for the kernel's name. */
#include "fakes/fake_gpu.h"
#include "fixture.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#define THREE_GPUS ARCH "," ARCH "," ARCH

enum {
    NO_ANSWER = -1
};

static int awareness;
static bool is_under_wsl;

int MPIX_Query_cuda_support(void);
int MPIX_Query_cuda_support(void)
{
    return awareness;
}

int uname(struct utsname *name)
{
    const int result = (int)syscall(SYS_uname, name);
    (void)snprintf(name->release, sizeof name->release, "%s",
                   is_under_wsl ? "5.15.167.4-microsoft-standard-WSL2" : "6.1.0");
    return result;
}

static int calls_in_context, calls_outside;

static void count_call(void)
{
    ++*(fake_current() == FAKE_NO_GPU ? &calls_outside : &calls_in_context);
}

int MPI_Allreduce(const void *from, void *to, int count, MPI_Datatype type, MPI_Op operation,
                  MPI_Comm communicator)
{
    count_call();
    return PMPI_Allreduce(from, to, count, type, operation, communicator);
}

int MPI_Wait(MPI_Request *request, MPI_Status *status)
{
    count_call();
    return PMPI_Wait(request, status);
}

/* Open MPI's switch for CUDA support in this run. Null in another MPI. */
static bool *find_cuda_switch(void)
{
    return dlsym(RTLD_DEFAULT, "opal_cuda_support");
}

static int set_up(void **state)
{
    (void)state;
    fake_reset(THREE_GPUS);
    awareness = 1;
    is_under_wsl = false;
    if (find_cuda_switch())
        *find_cuda_switch() = true;
    return unsetenv("TENON_MPI_TRANSPORT");
}

static void close_cleanly(void)
{
    assert_ok(tenon_mpi_close(mpi));
    assert_string_equal(fake_state()->first_misuse, "");
    assert_int_equal(fake_live_count(), 0);
}

/* The rank sees `archs`, which follow `hidden` others, and must get the machine's GPU `expected`.
 */
static void expect_gpu(const char *selector, const char *archs, int hidden, int expected,
                       int sharers)
{
    fake_reset(archs);
    fake_state()->hidden_gpus = hidden;
    assert_ok(tenon_mpi_open(MPI_COMM_WORLD, selector, &mpi));
    const tenon_mpi_info *info = tenon_mpi_describe(mpi);
    assert_int_equal(tenon_device_describe(info->device)->uuid[0], expected + 1);
    assert_int_equal(info->sharers, sharers);
    for (int gpu = 0; gpu < fake_state()->gpu_count; ++gpu)
        assert_int_equal(fake_state()->gpus[gpu].created > 0, hidden + gpu == expected);
    close_cleanly();
}

static void ranks_get_distinct_gpus_whether_they_see_all_or_one(void **state)
{
    (void)state;
    expect_gpu("cuda", THREE_GPUS, 0, rank, 1);
    expect_gpu("cuda", ARCH, 2 - rank, 2 - rank, 1);
    /* The first two ranks make way for the last, which sees only the first GPU. */
    expect_gpu("cuda", rank < 2 ? ARCH "," ARCH : ARCH, rank % 2, (rank + 1) % 3, 1);
}

static void sharing_is_even_and_counted(void **state)
{
    (void)state;
    expect_gpu("cuda", ARCH "," ARCH, 0, rank % 2, rank == 1 ? 1 : 2);
    expect_gpu("cuda", ARCH, rank / 2, rank / 2, rank < 2 ? 2 : 1);
    expect_gpu("cuda:1", THREE_GPUS, 0, 1, 3);
}

static void a_rank_without_its_gpu_fails_the_job_unless_backends_are_named(void **state)
{
    (void)state;
    fake_reset(rank == 2 ? "" : THREE_GPUS);
    assert_fails(tenon_mpi_open(MPI_COMM_WORLD, "auto", &mpi), TENON_ERROR_ARCH_CONFLICT,
                 fixture_blame(2), "on rank 0 it is cuda", "auto");
    assert_fails(tenon_mpi_open(MPI_COMM_WORLD, "cuda", &mpi), TENON_ERROR_NO_DEVICE,
                 fixture_blame(2));
    assert_ok(tenon_mpi_open(MPI_COMM_WORLD, "cuda,cpu", &mpi));
    assert_contains(tenon_mpi_describe(mpi)->reason, rank < 2 ? "rank 2 uses no GPU" : "host's");
    close_cleanly();

    fake_reset(THREE_GPUS);
    fake_state()->gpus[1].fault = FAKE_UNKNOWN;
    assert_fails(tenon_mpi_open(MPI_COMM_WORLD, "cuda", &mpi), TENON_ERROR_DRIVER,
                 fixture_blame(1));
    assert_int_equal(fake_live_count(), 0);
}

/* Large messages have 4 MiB, and small ones a byte less. */
static int64_t message_bytes(bool is_large)
{
    return (4 << 20) - !is_large;
}

static tenon_halo *make_plan(int64_t bytes)
{
    const tenon_halo_grid grid = {2, 0, {bytes, 3}, {0, 1}, {1, 3}, .is_periodic = {0, 1}};
    tenon_halo *halo = NULL;
    assert_ok(tenon_halo_create_grid(mpi, &grid, (tenon_halo_data){.type = TENON_U8}, &halo));
    return halo;
}

static void expect_transport(bool small_go_direct, bool large_go_direct, const char *reason)
{
    assert_ok(tenon_mpi_open(MPI_COMM_WORLD, "cuda", &mpi));
    assert_string_equal(tenon_mpi_describe(mpi)->transport, large_go_direct ? "direct" : "staged");
    assert_contains(tenon_mpi_describe(mpi)->reason, reason);
    for (int is_large = 0; is_large < 2; ++is_large) {
        const int64_t bytes = message_bytes(is_large);
        const bool is_direct = is_large ? large_go_direct : small_go_direct;
        tenon_halo *halo = make_plan(bytes);
        assert_int_equal(tenon_halo_describe(halo)->direct_bytes, is_direct ? 4 * bytes : 0);
        assert_int_equal(tenon_halo_describe(halo)->staged_bytes, is_direct ? 0 : 4 * bytes);
    }
    assert_int_equal(fake_current(), FAKE_NO_GPU);
    close_cleanly();
}

static void auto_goes_direct_only_for_large_messages_when_all_confirm(void **state)
{
    (void)state;
    expect_transport(false, true,
                     "confirms that it reaches the device's memory; messages under 4 MiB");
    awareness = rank == 1 ? NO_ANSWER : 1;
    expect_transport(false, false, "rank 1 has an MPI that does not say");
    awareness = rank < 2;
    expect_transport(false, false, "rank 2 has an MPI that says it cannot");
    awareness = 1;
    is_under_wsl = rank == 1;
    expect_transport(false, false, "rank 1 runs under WSL");
}

static void a_transport_can_be_forced_unless_mpi_denies_it(void **state)
{
    (void)state;
    setenv("TENON_MPI_TRANSPORT", "staged", 1);
    expect_transport(false, false, "TENON_MPI_TRANSPORT is staged");
    setenv("TENON_MPI_TRANSPORT", "direct", 1);
    awareness = NO_ANSWER;
    expect_transport(true, true, "TENON_MPI_TRANSPORT is direct");
    awareness = rank != 1;
    assert_fails(tenon_mpi_open(MPI_COMM_WORLD, "cuda", &mpi), TENON_ERROR_UNSUPPORTED,
                 fixture_blame(1), "says it cannot", "auto or staged");
}

static void open_mpi_4_gets_no_device_address_with_its_cuda_support_off(void **state)
{
    (void)state;
#if defined(OMPI_MAJOR_VERSION) && OMPI_MAJOR_VERSION <= 4
    *find_cuda_switch() = rank != 2;
    expect_transport(false, false,
                     "rank 2 has an MPI whose support for the device's memory is "
                     "switched off");
    setenv("TENON_MPI_TRANSPORT", "direct", 1);
    assert_fails(tenon_mpi_open(MPI_COMM_WORLD, "cuda", &mpi), TENON_ERROR_UNSUPPORTED,
                 fixture_blame(2), "OMPI_MCA_opal_cuda_support=true");
#else
    skip();
#endif
}

#define ASSERT_IN_CONTEXT(call)                        \
    do {                                               \
        calls_in_context = calls_outside = 0;          \
        (void)(call);                                  \
        assert_true(calls_in_context > 0);             \
        assert_int_equal(calls_outside, 0);            \
        assert_int_equal(fake_current(), FAKE_NO_GPU); \
    } while (0)

/* Any of them may move a direct message of another plan along. */
static void mpi_is_called_in_the_context_once_a_plan_is_direct(void **state)
{
    (void)state;
    assert_ok(tenon_mpi_open(MPI_COMM_WORLD, "cuda", &mpi));
    tenon_stream *on = tenon_device_stream(tenon_mpi_describe(mpi)->device);
    tenon_halo *staged = make_plan(8);
    tenon_module *module = NULL;
    tenon_buffer field;
    double sum = 0;
    assert_ok(tenon_alloc(on, "field", TENON_U8, 8 * 3, &field));
    make_plan(message_bytes(true));

    ASSERT_IN_CONTEXT(make_plan(8));
    ASSERT_IN_CONTEXT(tenon_mpi_agree(mpi, TENON_OK));
    ASSERT_IN_CONTEXT(tenon_mpi_module_load(mpi, "vec", &module));
    /* Refused for its type, since a fake GPU gives no result. The ranks still agree on that. */
    ASSERT_IN_CONTEXT(tenon_mpi_sum(on, mpi, field, TENON_ARG(&sum)));
    assert_ok(tenon_halo_begin(on, staged, TENON_HALO_INSERT, &field, 1));
    ASSERT_IN_CONTEXT(tenon_halo_end(staged));
    close_cleanly();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(ranks_get_distinct_gpus_whether_they_see_all_or_one, set_up),
        cmocka_unit_test_setup(sharing_is_even_and_counted, set_up),
        cmocka_unit_test_setup(a_rank_without_its_gpu_fails_the_job_unless_backends_are_named,
                               set_up),
        cmocka_unit_test_setup(auto_goes_direct_only_for_large_messages_when_all_confirm, set_up),
        cmocka_unit_test_setup(a_transport_can_be_forced_unless_mpi_denies_it, set_up),
        cmocka_unit_test_setup(open_mpi_4_gets_no_device_address_with_its_cuda_support_off, set_up),
        cmocka_unit_test_setup(mpi_is_called_in_the_context_once_a_plan_is_direct, set_up)};
    fixture_start();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    MPI_Finalize();
    return failures;
}
