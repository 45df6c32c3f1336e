#include "problem.h"

#include <math.h>

static const gas charge = {.density = 1, .pressure = 10};
static const gas ambient = {.density = 1, .pressure = 0.1};
static const double charge_radius = 0.1;

/* The distance of a cell's centre past the middle of the domain, in cells. It is exact, so the
 * initial state is symmetric to the last bit. */
static double from_middle(const grid *mesh, place cell, int axis)
{
    return (double)cell.at[axis] + 0.5 - (double)mesh->cells[axis] / 2;
}

/* How many cells past the diaphragm, or past the surface of the charge, a cell's centre lies. */
static double past_interface(const problem *task, const grid *mesh, place cell)
{
    if (task->is_tube)
        return from_middle(mesh, cell, 0);
    double squared = 0;
    for (int axis = 0; axis < mesh->axes; ++axis)
        squared += from_middle(mesh, cell, axis) * from_middle(mesh, cell, axis);
    return sqrt(squared) - charge_radius / mesh->width;
}

void problem_fill_patch(const problem *task, const grid *mesh, int64_t patch, double *values)
{
    const int cells = grid_patch_cells(mesh, 0);
    double near[MAX_VARIABLES], far[MAX_VARIABLES];
    gas_to_conserved(task->is_tube ? task->left : charge, mesh->axes, near);
    gas_to_conserved(task->is_tube ? task->right : ambient, mesh->axes, far);

    /* A cell that the interface cuts holds its share of each state. */
    for (int cell = 0; cell < cells; ++cell) {
        const double past = past_interface(task, mesh, grid_place_in_patch(mesh, patch, cell, 0));
        const double share = fmin(fmax(past + 0.5, 0), 1);
        for (int v = 0; v < mesh->axes + 2; ++v)
            values[v * cells + cell] = (1 - share) * near[v] + share * far[v];
    }
}
