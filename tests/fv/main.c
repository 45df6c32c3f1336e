#include "suite.h"

#include <stdio.h>

tenon_device *device;
tenon_stream *stream;
tenon_fv euler_2d;

const uint32_t realisations[3] = {TENON_FV_PATCHWISE, TENON_FV_BATCHED, TENON_FV_TASK_GRAPH};

__asm__(".pushsection .rodata\n"
        ".globl mixed_source_text\n"
        "mixed_source_text: .incbin \"" MIXED_PATH "\"\n"
        ".byte 0\n"
        ".popsection");

tenon_fv compile_or_fail(const char *source, const char *const *defines)
{
    tenon_fv fv;
    assert_ok(tenon_fv_compile(device, source, defines, &fv));
    return fv;
}

int main(int argc, char **argv)
{
    device = support_open();
    stream = tenon_device_stream(device);
    if (!tenon_device_describe(device)->has_fp64) {
        fputs("skipped: the device has no double\n", stderr);
        tenon_device_close(device);
        return SUPPORT_SKIPPED;
    }
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    assert_ok(tenon_fv_create(device, NULL, "euler_2d", &euler_2d));
    const int failures = test_agreement() + test_solutions() + test_submission() + test_refusals();
    assert_ok(tenon_fv_destroy(euler_2d));
    assert_ok(tenon_device_close(device));
    return failures != 0;
}
