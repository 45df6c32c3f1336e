#include "grid.h"

grid grid_make(int axes, int edge, int64_t cells, boundary ends, bool is_tube)
{
    grid mesh = {.axes = axes, .edge = edge, .width = 1 / (double)cells};
    for (int axis = 0; axis < MAX_AXES; ++axis) {
        const bool is_across = is_tube && axis > 0;
        mesh.cells[axis] = axis >= axes ? 1 : is_across ? edge : cells;
        mesh.patches[axis] = (mesh.cells[axis] + edge - 1) / edge;
        mesh.boundaries[axis] = is_across ? BOUNDARY_PERIODIC : ends;
    }
    return mesh;
}

int64_t grid_patch_count(const grid *mesh)
{
    return mesh->patches[0] * mesh->patches[1] * mesh->patches[2];
}

int64_t grid_cell_count(const grid *mesh)
{
    return mesh->cells[0] * mesh->cells[1] * mesh->cells[2];
}

int grid_patch_cells(const grid *mesh, int halo)
{
    const int edge = mesh->edge + 2 * halo;
    return edge * edge * (mesh->axes == 3 ? edge : 1);
}

place grid_place_in_patch(const grid *mesh, int64_t patch, int cell, int halo)
{
    const int edge = mesh->edge + 2 * halo;
    place found = {{0}};
    for (int axis = 0; axis < mesh->axes; ++axis) {
        found.at[axis] = patch % mesh->patches[axis] * mesh->edge + cell % edge - halo;
        patch /= mesh->patches[axis];
        cell /= edge;
    }
    return found;
}

place grid_place_in_domain(const grid *mesh, int64_t cell)
{
    const int64_t row = cell / mesh->cells[0];
    return (place){{cell % mesh->cells[0], row % mesh->cells[1], row / mesh->cells[1]}};
}

home grid_home(const grid *mesh, place inside)
{
    home found = {0, 0};
    for (int axis = mesh->axes - 1; axis >= 0; --axis) {
        found.patch = found.patch * mesh->patches[axis] + inside.at[axis] / mesh->edge;
        found.cell = found.cell * mesh->edge + (int)(inside.at[axis] % mesh->edge);
    }
    return found;
}

double grid_centre(const grid *mesh, int64_t index)
{
    return ((double)index + 0.5) / (double)mesh->cells[0];
}
