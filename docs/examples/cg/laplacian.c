#include "laplacian.h"

#include "try.h"

tenon_status laplacian_prepare(tenon_stream *stream, laplacian *slab)
{
    const tenon_type type = slab->hop.type;
    const int64_t plane = slab->nx * slab->ny;
    tenon_module *module;
    TRY(tenon_module_require(tenon_stream_device(stream), "laplacian", &module));
    TRY(tenon_kernel_get(module, type == TENON_F64 ? "real_laplacian" : "complex_laplacian",
                         &slab->kernel));
    TRY(tenon_alloc_filled(stream, "below", type, plane, TENON_ARG(0), &slab->below));
    return tenon_alloc_filled(stream, "above", type, plane, TENON_ARG(0), &slab->above);
}

tenon_status laplacian_apply(void *slab, tenon_stream *stream, tenon_buffer y, tenon_buffer x)
{
    const laplacian *self = slab;
    return TENON_LAUNCH(stream, self->kernel, tenon_items(y.count), self->nx, self->ny, self->nz,
                        self->hop, self->below, self->above, x, y);
}
