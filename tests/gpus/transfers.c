/* What transfers ask of the driver, and copies between two GPUs. */
#include "fixture.h"

/* Failing each call of an upload in turn tells the names of all of them. */
static void a_small_upload_does_not_wait_for_the_stream(void **state)
{
    (void)state;
    const double host[4] = {1, 2, 3, 4};
    fake_machine *machine = fake_state();
    bool copied = false;
    for (uint64_t call = 1; call == 1 || machine->failed_call; ++call) {
        tenon_device *device = open_gpu(0);
        tenon_stream *stream = tenon_device_stream(device);
        const tenon_buffer x = support_upload(stream, "x", TENON_F64, 4, host);
        assert_ok(TENON_LAUNCH(stream, mixed_kernel(device), tenon_items(4), 1, 4, x, 2.0));
        assert_ok(tenon_upload(stream, x, host, sizeof host));
        machine->failed_call = NULL;
        machine->failing_call = machine->calls + call;
        const tenon_status status = tenon_upload(stream, x, host, sizeof host);
        machine->failing_call = 0;
        assert_int_equal(status, machine->failed_call ? TENON_ERROR_DRIVER : TENON_OK);
        if (machine->failed_call) {
            assert_null(strstr(machine->failed_call, "Synchronize"));
            copied = copied || strstr(machine->failed_call, "Memcpy");
        }
        assert_ok(tenon_device_close(device));
    }
    assert_true(copied);
}

static void a_buffer_crosses_between_gpus_but_pinned_memory_does_not(void **state)
{
    (void)state;
    const int32_t host[3] = {4, 5, 6};
    int32_t found[3] = {0};
    tenon_device *gpus[] = {open_gpu(0), open_gpu(1)};
    tenon_stream *first = tenon_device_stream(gpus[0]), *second = tenon_device_stream(gpus[1]);
    const tenon_buffer x = support_upload(first, "x", TENON_I32, 3, host);
    const tenon_buffer y = support_upload(second, "y", TENON_I32, 3, found);
    void *pinned = NULL;
    assert_ok(tenon_copy_between(second, y, first, x));
    assert_ok(tenon_download(second, found, y, sizeof found));
    assert_memory_equal(found, host, sizeof host);

    assert_ok(tenon_pinned_alloc(gpus[0], sizeof host, &pinned));
    assert_fails(tenon_download_async(second, pinned, y, sizeof host), TENON_ERROR_INVALID_ARGUMENT,
                 "not pinned memory of " BACKEND ":1");
    assert_ok(tenon_device_close(gpus[0]));
    assert_ok(tenon_device_close(gpus[1]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_FAKE_MACHINE(a_small_upload_does_not_wait_for_the_stream),
        ON_FAKE_MACHINE(a_buffer_crosses_between_gpus_but_pinned_memory_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
