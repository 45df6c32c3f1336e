#include "slab.h"

#include "try.h"

static tenon_status planes_of(const slab *self, tenon_buffer all, int64_t first, int64_t count,
                              tenon_buffer *planes)
{
    const int64_t plane = self->stencil.nx * self->stencil.ny;
    return tenon_buffer_slice(all, first * plane, count * plane, planes);
}

tenon_status slab_create(tenon_stream *stream, tenon_mpi *mpi, const problem *cube, slab *self)
{
    const tenon_mpi_info *info = tenon_mpi_describe(mpi);
    const int64_t side = cube->side;
    const tenon_halo_grid grid = {
        .axes = 3, .cells = {side, side, side}, .ghosts = {0, 0, 1}, .ranks = {1, 1, info->size}};
    tenon_halo_block block;
    TRY(tenon_halo_grid_block(&grid, info->rank, info->size, &block));
    TRY(tenon_halo_create_grid(mpi, &grid, (tenon_halo_data){.type = cube->type}, &self->halo));
    TRY(tenon_alloc_filled(stream, "p", cube->type, block.padded_cells, TENON_ARG(0),
                           &self->padded));

    self->first = block.first[2];
    self->stencil = (laplacian){.nx = side, .ny = side, .nz = block.cells[2]};
    self->stencil.hop = tenon_arg_floating(cube->type, creal(cube->hop), cimag(cube->hop));
    TRY(laplacian_prepare(stream, &self->stencil));
    return planes_of(self, self->padded, 1, block.cells[2], &self->p);
}

static tenon_status apply_to_planes(tenon_stream *stream, const slab *self, tenon_buffer q,
                                    int64_t first, int64_t count)
{
    if (count <= 0)
        return TENON_OK;
    laplacian part = self->stencil;
    tenon_buffer p;
    part.nz = count;
    TRY(planes_of(self, self->padded, first, 1, &part.below));
    TRY(planes_of(self, self->padded, first + count + 1, 1, &part.above));
    TRY(planes_of(self, self->p, first, count, &p));
    TRY(planes_of(self, q, first, count, &q));
    return laplacian_apply(&part, stream, q, p);
}

tenon_status slab_apply(tenon_stream *stream, const slab *self, tenon_buffer q)
{
    const int64_t planes = self->stencil.nz;
    TRY(tenon_halo_begin(stream, self->halo, TENON_HALO_INSERT, &self->padded, 1));
    TRY(apply_to_planes(stream, self, q, 1, planes - 2)); /* these need no ghosts */
    TRY(tenon_halo_end(self->halo));
    TRY(apply_to_planes(stream, self, q, 0, planes > 0));
    return apply_to_planes(stream, self, q, planes - 1, planes > 1);
}
