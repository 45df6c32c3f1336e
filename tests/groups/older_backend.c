/* A backend without the extension "shared", as all of Tenon 1.0's are. */
#include "device/toy.h"
#include "module/module.h"
#include "stream/device.h"

static void it_refuses_only_the_kernels_that_need_it(void **state)
{
    (void)state;
    static const char kernels[] = "kernel rest (int32_t unused)\n"
                                  "kernel tiled (int32_t n, tn_shared_0_)\n";
    static const char lines[] = "shared tiled tile 8 n @ heat.tn.c:7\n";
    const plugin_unit unit = {.tag = "t1",
                              .manifest = kernels,
                              .manifest_bytes = sizeof kernels - 1,
                              .requirements = lines,
                              .requirements_bytes = sizeof lines - 1,
                              .binary = "",
                              .binary_bytes = 0};
    const plugin build = {.name = "heat", .path = "heat.so", .units = &unit, .unit_count = 1};
    const struct device *opened = handle_find((uintptr_t)device, HANDLE_DEVICE);
    struct module *heat = NULL;
    struct kernel *kernel = NULL;
    uint64_t bytes = 1;
    assert_ok(module_of_plugin(opened->physical, &build, "t1", &heat));
    assert_fails(module_kernel(heat, "tiled", &kernel), TENON_ERROR_UNSUPPORTED,
                 "no shared memory that is sized at the launch", "heat.tn.c:7", "\"tile\"");
    assert_ok(module_kernel(heat, "rest", &kernel));
    module_destroy(heat);
    assert_fails(tenon_device_shared_limit(device, &bytes), TENON_ERROR_UNSUPPORTED, "backend");
    assert_int_equal(bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TOY_TEST(it_refuses_only_the_kernels_that_need_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
