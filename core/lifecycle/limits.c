/* What a device allows a kernel. */
#include "loader/selection/backend.h"
#include "stream/device.h"

tenon_status tenon_device_shared_limit(tenon_device *device, uint64_t *bytes)
{
    REQUIRE(bytes);
    *bytes = 0;
    RESOLVE(device, self, HANDLE_DEVICE, device);
    return backend_shared_limit(&self->physical->selected, bytes);
}
