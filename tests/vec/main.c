#include "fixture.h"

#include <stdlib.h>

int main(void)
{
    /* PoCL would compile each kernel again for large grids, which doubles the time. */
    if (setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0) != 0)
        return EXIT_FAILURE;
    device = support_open();
    stream = tenon_device_stream(device);
    const int failed = run_maps() + run_scalars() + run_indexed() + run_reductions() +
                       run_extremes() + run_reproducible() + run_refusals() + run_recorded();
    return tenon_device_close(device) != TENON_OK || failed > 0;
}
