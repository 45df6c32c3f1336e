#include "run.h"

#include <stdio.h>
#include <unistd.h>

int main(void)
{
    tenon_device *device = support_open();
    const bool has_double = tenon_device_describe(device)->has_fp64;
    assert_ok(tenon_device_close(device));
    if (!has_double) {
        fputs("skipped: the device has no double\n", stderr);
        return SUPPORT_SKIPPED;
    }
    assert_int_equal(chdir(support_folder()), 0);
    return test_flows() + test_command() != 0;
}
