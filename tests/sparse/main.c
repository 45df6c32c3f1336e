#include "matrix.h"

#include <stdlib.h>

int main(void)
{
    /* With this, PoCL compiles each kernel once, and not again for large grids. */
    (void)setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
    device = support_open();
    stream = tenon_device_stream(device);
    int failed = run_products();
    failed += run_operands();
    failed += run_plans();
    return tenon_device_close(device) != TENON_OK || failed > 0;
}
