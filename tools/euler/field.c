#include "field.h"

#include <inttypes.h>
#include <stdio.h>

int64_t field_offset(const grid *mesh, home cell)
{
    return cell.patch * grid_patch_cells(mesh, 0) * (mesh->axes + 2) + cell.cell;
}

gas field_at(const field *state, place inside)
{
    const grid *mesh = state->mesh;
    const double *first = state->values + field_offset(mesh, grid_home(mesh, inside));
    double conserved[MAX_VARIABLES];
    for (int v = 0; v < mesh->axes + 2; ++v)
        conserved[v] = first[v * grid_patch_cells(mesh, 0)];
    return gas_from_conserved(conserved, mesh->axes);
}

static tenon_status refuse_cell(const field *state, place cell)
{
    const gas found = field_at(state, cell);
    char depth[32] = "";
    if (state->mesh->axes == 3)
        snprintf(depth, sizeof depth, ", %" PRId64, cell.at[2]);
    return REFUSE("the state is not physical in cell (%" PRId64 ", %" PRId64 "%s), at x = %g, at "
                  "time %.9g: density %g, pressure %g",
                  cell.at[0], cell.at[1], depth, grid_centre(state->mesh, cell.at[0]), state->time,
                  found.density, found.pressure);
}

tenon_status field_check(const field *state)
{
    for (int64_t cell = 0; cell < grid_cell_count(state->mesh); ++cell) {
        const place inside = grid_place_in_domain(state->mesh, cell);
        if (!gas_is_physical(field_at(state, inside)))
            return refuse_cell(state, inside);
    }
    return TENON_OK;
}
