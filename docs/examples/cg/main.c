/* Solves a Poisson problem and a complex Hermitian one by replaying a graph of CG iterations, and
 * checks both against their known solutions. The argument is the cube's side, 32 by default. */
#include "cg.h"
#include "laplacian.h"
#include "problem.h"
#include "try.h"

#include <tenon/vec.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define TOLERANCE 1e-12 /* of the residual, relative to the right side */
#define WORST_ERROR 1e-7

static tenon_status converge(const cg *solver, int most_iterations, int *iterations)
{
    tenon_graph *graph;
    double first, residual;
    TRY(cg_record(solver, &graph));
    TRY(cg_residual(solver, &first));
    do {
        TRY(tenon_graph_replay(solver->stream, graph));
        TRY(cg_residual(solver, &residual));
        *iterations += CG_BATCH;
    } while (residual > TOLERANCE * first && *iterations < most_iterations);
    return tenon_graph_destroy(graph);
}

static tenon_status solve(tenon_stream *stream, const char *title, problem cube, bool *right)
{
    laplacian slab = {.nx = cube.side, .ny = cube.side, .nz = cube.side};
    slab.hop = tenon_arg_floating(cube.type, creal(cube.hop), cimag(cube.hop));
    cg solver = {.stream = stream, .apply = laplacian_apply, .context = &slab};
    tenon_buffer b, known;
    int iterations = 0;
    TRY(laplacian_prepare(stream, &slab));
    TRY(problem_upload(stream, &cube, problem_right_side, 0, cube.side, &b));
    TRY(problem_upload(stream, &cube, problem_solution, 0, cube.side, &known));
    TRY(cg_allocate(&solver, b.type, b.count));
    TRY(cg_start(&solver, b));
    TRY(converge(&solver, 20 * (int)cube.side, &iterations));

    double size = 0, error = 0;
    TRY(tenon_vec_norm(stream, known, TENON_NORM_2, TENON_ARG(&size)));
    TRY(tenon_vec_axpy_norm(stream, known, TENON_ARG(-1), solver.x, TENON_ARG(&error)));
    printf("%-9s  %lld^3 points, %d iterations, relative error %.1e\n", title, (long long)cube.side,
           iterations, error / size);
    *right = *right && error <= WORST_ERROR * size;
    return cg_free(&solver);
}

static tenon_status solve_both(tenon_device *device, int64_t side, bool *right)
{
    tenon_stream *stream = tenon_device_stream(device);
    TRY(solve(stream, "Poisson", (problem){TENON_F64, side, 1}, right));
    return solve(stream, "Hermitian", (problem){TENON_C128, side, cexp(0.3 * I)}, right);
}

int main(int argc, char **argv)
{
    char *rest = "";
    const long side = argc > 1 ? strtol(argv[1], &rest, 10) : 32;
    if (argc > 2 || *rest || side < 1 || side > 4096) {
        fprintf(stderr, "usage: %s [SIDE], where SIDE is 1 to 4096\n", argv[0]);
        return 2;
    }
    tenon_device *device;
    bool right = true;
    tenon_status status = tenon_device_open(NULL, &device);
    if (status == TENON_OK)
        status = solve_both(device, side, &right);
    if (status != TENON_OK)
        fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
    const bool closed = tenon_device_close(device) == TENON_OK;
    return status == TENON_OK && closed && right ? EXIT_SUCCESS : EXIT_FAILURE;
}
