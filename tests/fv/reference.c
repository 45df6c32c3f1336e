#include "reference.h"

#include <math.h>

typedef struct task {
    const tenon_fv_info *shape;
    const physics *system;
    const tenon_fv_patch *patch;
    const double *input;
    double *output;
    int variables;
} task;

#define SHAPE(it) (it)->shape->dimensions, (it)->shape->unknowns, (it)->variables

int64_t reference_cells(const tenon_fv_info *shape, int halo)
{
    return llround(pow(shape->cells + 2 * halo, shape->dimensions));
}

static int64_t offset_of(const task *it, const int *cell, int halo)
{
    int64_t index = 0;
    for (int axis = it->shape->dimensions == 3 ? 2 : 1; axis >= 0; --axis)
        index = index * (it->shape->cells + 2 * halo) + cell[axis] + halo;
    return index * it->variables;
}

static void find_centre(const task *it, const int *cell, double *x)
{
    for (int axis = 0; axis < 3 && axis < it->shape->dimensions; ++axis)
        x[axis] = it->patch->centre[axis] +
                  it->patch->size[axis] * ((cell[axis] + 0.5) / it->shape->cells - 0.5);
}

/* The numerical flux and the product on the face between two cells. */
static void evaluate_face(const task *it, const int *left, const int *right, int axis, double *flux,
                          double *product)
{
    const physics *system = it->system;
    const double t = it->patch->time;
    const double *q_left = it->input + offset_of(it, left, it->shape->halo);
    const double *q_right = it->input + offset_of(it, right, it->shape->halo);
    double x_left[3] = {0}, x_right[3] = {0}, x[3];
    find_centre(it, left, x_left);
    find_centre(it, right, x_right);
    for (int a = 0; a < 3; ++a)
        x[a] = 0.5 * (x_left[a] + x_right[a]);

    double mean[MOST_VARIABLES] = {0}, jump[MOST_VARIABLES] = {0}, damped[MOST_VARIABLES] = {0};
    double f_left[MOST_VARIABLES] = {0}, f_right[MOST_VARIABLES] = {0};
    for (int v = 0; v < it->variables; ++v) {
        mean[v] = 0.5 * (q_left[v] + q_right[v]);
        damped[v] = jump[v] = q_right[v] - q_left[v];
    }
    if (system->flux) {
        system->flux(SHAPE(it), q_left, x_left, t, axis, f_left);
        system->flux(SHAPE(it), q_right, x_right, t, axis, f_right);
    }
    if (system->damped_jump)
        system->damped_jump(SHAPE(it), mean, jump, x, t, axis, damped);
    if (system->product)
        system->product(SHAPE(it), mean, jump, x, t, axis, product);
    const double speed = fmax(fabs(system->eigenvalue(SHAPE(it), q_left, x_left, t, axis)),
                              fabs(system->eigenvalue(SHAPE(it), q_right, x_right, t, axis)));
    for (int u = 0; u < it->shape->unknowns; ++u)
        flux[u] = 0.5 * (f_left[u] + f_right[u]) - 0.5 * speed * damped[u];
}

static void cross_face_after(const task *it, const int *left, int axis)
{
    const double ratio = it->patch->time_step / (it->patch->size[axis] / it->shape->cells);
    double flux[MOST_VARIABLES] = {0}, product[MOST_VARIABLES] = {0};
    int right[3] = {left[0], left[1], left[2]};
    ++right[axis];
    evaluate_face(it, left, right, axis, flux, product);
    for (int u = 0; u < it->shape->unknowns; ++u) {
        if (left[axis] >= 0)
            it->output[offset_of(it, left, 0) + u] -= ratio * (0.5 * product[u] + flux[u]);
        if (right[axis] < it->shape->cells)
            it->output[offset_of(it, right, 0) + u] -= ratio * (0.5 * product[u] - flux[u]);
    }
}

static void start_cell(const task *it, const int *cell)
{
    const double *q = it->input + offset_of(it, cell, it->shape->halo);
    double x[3], source[MOST_VARIABLES] = {0};
    find_centre(it, cell, x);
    if (it->system->source)
        it->system->source(SHAPE(it), q, x, it->patch->time, source);
    for (int v = 0; v < it->variables; ++v)
        it->output[offset_of(it, cell, 0) + v] = q[v] + it->patch->time_step * source[v];
}

static void cross_faces(const task *it, const int *cell)
{
    for (int axis = 0; axis < 3 && axis < it->shape->dimensions; ++axis) {
        int before[3] = {cell[0], cell[1], cell[2]};
        if (before[axis]-- == 0)
            cross_face_after(it, before, axis);
        cross_face_after(it, cell, axis);
    }
}

static double speed_after(const task *it, const int *cell)
{
    const double *q = it->output + offset_of(it, cell, 0);
    const double t = it->patch->time + it->patch->time_step;
    double x[3], speed = 0;
    find_centre(it, cell, x);
    for (int axis = 0; axis < 3 && axis < it->shape->dimensions; ++axis)
        speed = fmax(speed, fabs(it->system->eigenvalue(SHAPE(it), q, x, t, axis)));
    return speed;
}

double reference_step(const tenon_fv_info *shape, const physics *system,
                      const tenon_fv_patch *patch, const double *input, double *output)
{
    const task it = {shape, system, patch, input, output, shape->unknowns + shape->auxiliaries};
    const int n = shape->cells, cells = (int)reference_cells(shape, 0);
    double speed = 0;
    for (int i = 0; i < cells; ++i)
        start_cell(&it, (const int[]){i % n, i / n % n, i / n / n});
    for (int i = 0; i < cells; ++i)
        cross_faces(&it, (const int[]){i % n, i / n % n, i / n / n});
    for (int i = 0; i < cells; ++i)
        speed = fmax(speed, speed_after(&it, (const int[]){i % n, i / n % n, i / n / n}));
    return speed;
}
