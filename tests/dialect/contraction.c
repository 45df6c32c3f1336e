/* Without contraction, a kernel that is compiled at run time rounds every product. */
#include "support/support.h"

#include <tenon/compile.h>

enum {
    PARTS = 2 * 1001
};

static tenon_device *device;

static const char source[] = "#include <tenon/kernel.h>\n"
                             "TN_KERNEL(times, (int64_t n, tn_c64 a, TN_GLOBAL tn_c64 *z))\n"
                             "{ TN_FOR(i, n) z[i] = tn_mul(a, z[i]); }\n";

/* t * t is inexact, so a fused t * t - t * t would leave its rounding error, 2^-26. */
static void the_square_of_a_diagonal_number_is_imaginary(void **state)
{
    (void)state;
    const float t = 1 + 0x1p-13F;
    float parts[PARTS];
    for (int i = 0; i < PARTS; ++i)
        parts[i] = t;
    const tenon_compile_options options = {.size_bytes = sizeof options, .no_contraction = 1};
    tenon_module *module = NULL;
    const tenon_status status = tenon_module_compile(device, source, &options, &module);
    if (status == TENON_ERROR_UNSUPPORTED)
        skip();
    assert_ok(status);

    tenon_stream *stream = tenon_device_stream(device);
    const tenon_buffer z = support_upload(stream, "z", TENON_C64, PARTS / 2, parts);
    assert_ok(TENON_LAUNCH(stream, support_kernel(module, "times"), tenon_items(z.count), z.count,
                           tenon_arg_floating(TENON_C64, t, t), z));
    assert_ok(tenon_download(stream, parts, z, sizeof parts));
    for (int i = 0; i < PARTS; i += 2)
        assert_true(parts[i] == 0 && parts[i + 1] == 2 + 0x1p-11F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_square_of_a_diagonal_number_is_imaginary)};
    device = support_open();
    return cmocka_run_group_tests(tests, NULL, NULL) | (int)tenon_device_close(device);
}
