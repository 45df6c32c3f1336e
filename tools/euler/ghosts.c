#include "ghosts.h"

#include "field.h"

origin ghosts_origin(const grid *mesh, int64_t patch, int padded_cell)
{
    const place first = grid_place_in_patch(mesh, patch, 0, 0);
    place cell = grid_place_in_patch(mesh, patch, padded_cell, 1);
    int axes_in_halo = 0, mirrors = 0;
    for (int axis = 0; axis < mesh->axes; ++axis) {
        const int64_t within = cell.at[axis] - first.at[axis];
        const image seen = boundary_image(mesh->boundaries[axis], mesh->cells[axis], cell.at[axis]);
        axes_in_halo += within < 0 || within >= mesh->edge;
        mirrors |= seen.is_mirrored << axis;
        cell.at[axis] = seen.index;
    }
    return (origin){axes_in_halo <= 1, grid_home(mesh, cell), mirrors};
}

void ghosts_link_patch(const grid *mesh, int64_t patch, int64_t *links)
{
    for (int cell = 0; cell < grid_patch_cells(mesh, 1); ++cell) {
        const origin from = ghosts_origin(mesh, patch, cell);
        links[cell] =
            from.is_needed ? field_offset(mesh, from.cell) << LINK_SHIFT | from.mirrors : NO_LINK;
    }
}
