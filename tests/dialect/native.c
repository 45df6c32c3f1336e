/* A native source replaces its portable kernel on every backend, and leaves the others alone. */
#include "support/support.h"

static tenon_device *device;

static void the_override_runs_on_a_slice_beside_a_portable_kernel(void **state)
{
    (void)state;
    int32_t values[] = {7, 0, 1, 6, 0x7fffffff, -1, 7};
    const int32_t expected[] = {8, 1, 11, 21, 311, 321, 8};
    tenon_stream *stream = tenon_device_stream(device);
    tenon_module *module = support_load(device, "overrides");
    const tenon_buffer whole = support_upload(stream, "x", TENON_I32, COUNT_OF(values), values);
    tenon_buffer inner;
    assert_ok(tenon_buffer_slice(whole, 1, whole.count - 2, &inner));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "overridden"), tenon_items(inner.count),
                           inner.count, 10, inner));
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "kept"), tenon_items(whole.count),
                           whole.count, whole));
    assert_ok(tenon_download(stream, values, whole, sizeof values));
    assert_memory_equal(values, expected, sizeof expected);
}

static void the_override_has_its_arguments_checked(void **state)
{
    (void)state;
    tenon_stream *stream = tenon_device_stream(device);
    tenon_kernel *kernel = support_kernel(support_load(device, "overrides"), "overridden");
    const tenon_buffer wrong = support_upload(stream, "x", TENON_F32, 1, &(float){1});
    assert_fails(TENON_LAUNCH(stream, kernel, tenon_items(1), 1, 10, wrong), TENON_ERROR_SIGNATURE,
                 "overridden", "\"x\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_override_runs_on_a_slice_beside_a_portable_kernel),
        cmocka_unit_test(the_override_has_its_arguments_checked),
    };
    device = support_open();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return tenon_device_close(device) == TENON_OK ? failures : 1;
}
