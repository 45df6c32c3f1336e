#include "plan.h"

#include "handle.h"

tenon_status plan_upload(plan *self, tenon_type type, int64_t count, const void *host,
                         tenon_buffer *buffer)
{
    const size_t bytes = (size_t)count * tenon_type_size(type);
    TRY(tenon_alloc(plan_own_stream(self), "halo tables", type, count, buffer));
    self->info.device_bytes += bytes;
    return tenon_upload(plan_own_stream(self), *buffer, host, bytes);
}

const tenon_halo_info *tenon_halo_describe(tenon_halo *halo)
{
    const plan *self = handle_find(halo, HANDLE_PLAN);
    return self ? &self->info : NULL;
}
