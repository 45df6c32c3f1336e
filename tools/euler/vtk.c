/* VTK's legacy format: structured points, with binary data on the cells. */
#include "output.h"

#include <endian.h>
#include <inttypes.h>
#include <string.h>

/* `offset` is that of the first component within a gas. */
static void write_array(FILE *file, const field *state, size_t offset, int components)
{
    for (int64_t cell = 0; cell < grid_cell_count(state->mesh) && !ferror(file); ++cell) {
        const gas found = field_at(state, grid_place_in_domain(state->mesh, cell));
        uint64_t words[MAX_AXES];
        memcpy(words, (const char *)&found + offset, components * sizeof *words);
        for (int component = 0; component < components; ++component)
            words[component] = htobe64(words[component]);
        fwrite(words, sizeof *words, (size_t)components, file);
    }
    fputc('\n', file);
}

tenon_status vtk_write(FILE *file, const options *chosen, const field *state)
{
    (void)chosen;
    const grid *mesh = state->mesh;
    fprintf(file, "# vtk DataFile Version 3.0\ntenon-euler at time %.17g\n", state->time);
    fprintf(file, "BINARY\nDATASET STRUCTURED_POINTS\n");
    fprintf(file, "DIMENSIONS %" PRId64 " %" PRId64 " %" PRId64 "\n", mesh->cells[0] + 1,
            mesh->cells[1] + 1, mesh->axes == 3 ? mesh->cells[2] + 1 : 1);
    fprintf(file, "ORIGIN 0 0 0\nSPACING %.17g %.17g %.17g\n", mesh->width, mesh->width,
            mesh->width);
    fprintf(file, "CELL_DATA %" PRId64 "\n", grid_cell_count(mesh));
    fputs("SCALARS density double 1\nLOOKUP_TABLE default\n", file);
    write_array(file, state, offsetof(gas, density), 1);
    fputs("VECTORS velocity double\n", file);
    write_array(file, state, offsetof(gas, velocity), MAX_AXES);
    /* VTK's reader skips a second SCALARS unless it is told otherwise, but always reads a FIELD. */
    fprintf(file, "FIELD FieldData 1\npressure 1 %" PRId64 " double\n", grid_cell_count(mesh));
    write_array(file, state, offsetof(gas, pressure), 1);
    return TENON_OK;
}
