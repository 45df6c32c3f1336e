/* tenon-bench is one process. */
#include "harness/harness.h"

tenon_status processes_open(tenon_device **device, bool *reports)
{
    *reports = true;
    return tenon_device_open(NULL, device);
}

tenon_status processes_close(tenon_device *device)
{
    return tenon_device_close(device);
}

double processes_slowest(double seconds)
{
    return seconds;
}
