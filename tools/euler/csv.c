/* A row for each cell, with x fastest. A tube is the same all across, so it gets one line of cells.
 */
#include "output.h"

static const char *const headers[MAX_AXES] = {"x,rho,u,p", "x,y,rho,u,v,p", "x,y,z,rho,u,v,w,p"};

tenon_status csv_write(FILE *file, const options *chosen, const field *state)
{
    const grid *mesh = state->mesh;
    const int axes = chosen->task.is_tube ? 1 : mesh->axes;
    const int64_t rows = chosen->task.is_tube ? mesh->cells[0] : grid_cell_count(mesh);
    fprintf(file, "%s\n", headers[axes - 1]);
    for (int64_t row = 0; row < rows && !ferror(file); ++row) {
        const place cell = grid_place_in_domain(mesh, row);
        const gas found = field_at(state, cell);
        for (int axis = 0; axis < axes; ++axis)
            fprintf(file, "%.17g,", grid_centre(mesh, cell.at[axis]));
        fprintf(file, "%.17g,", found.density);
        for (int axis = 0; axis < axes; ++axis)
            fprintf(file, "%.17g,", found.velocity[axis]);
        fprintf(file, "%.17g\n", found.pressure);
    }
    return TENON_OK;
}
