/* The problems of ../cg on a cube that the ranks share. Sums are reproducible, so it prints the
 * same digits on any number of ranks. The argument is the cube's side, 32 by default. */
#include "slab.h"
#include "try.h"

#include <tenon/plugin.h>

#include <stdio.h>
#include <stdlib.h>

#define TOLERANCE 1e-12 /* of the residual, relative to the right side */
#define WORST_ERROR 1e-7

typedef struct solver {
    tenon_stream *stream;
    tenon_mpi *mpi;
    slab mine;
    tenon_buffer x, r, q;
} solver;

/* The dots here are real, since the operator is Hermitian. */
static tenon_status real_dot(const solver *self, tenon_buffer x, tenon_buffer y, double *dot)
{
    TRY(tenon_buffer_view(x, TENON_F64, &x));
    TRY(tenon_buffer_view(y, TENON_F64, &y));
    return tenon_mpi_dot(self->stream, self->mpi, x, y, TENON_ARG(dot));
}

static tenon_status converge(const solver *self, int most_iterations, int *iterations)
{
    tenon_stream *stream = self->stream;
    const tenon_buffer p = self->mine.p;
    double rho, curvature;
    TRY(tenon_vec_copy(stream, p, self->r));
    TRY(real_dot(self, self->r, self->r, &rho));
    const double enough = TOLERANCE * TOLERANCE * rho;
    for (*iterations = 0; rho > enough && *iterations < most_iterations; ++*iterations) {
        const double last_rho = rho;
        TRY(slab_apply(stream, &self->mine, self->q));
        TRY(real_dot(self, p, self->q, &curvature));
        TRY(tenon_vec_axpy(stream, self->x, TENON_ARG(rho / curvature), p));
        TRY(tenon_vec_axpy(stream, self->r, TENON_ARG(-rho / curvature), self->q));
        TRY(real_dot(self, self->r, self->r, &rho));
        TRY(tenon_vec_aypx(stream, p, TENON_ARG(rho / last_rho), self->r));
    }
    return TENON_OK;
}

static tenon_status solve(tenon_stream *stream, tenon_mpi *mpi, const char *title, problem cube)
{
    solver self = {.stream = stream, .mpi = mpi};
    tenon_buffer known;
    int iterations;
    TRY(slab_create(stream, mpi, &cube, &self.mine));
    const int64_t first = self.mine.first, planes = self.mine.stencil.nz;
    TRY(problem_upload(stream, &cube, problem_right_side, first, planes, &self.r));
    TRY(problem_upload(stream, &cube, problem_solution, first, planes, &known));
    TRY(tenon_alloc_filled(stream, "x", cube.type, known.count, TENON_ARG(0), &self.x));
    TRY(tenon_alloc(stream, "q", cube.type, known.count, &self.q));
    TRY(converge(&self, 20 * (int)cube.side, &iterations));

    double size, error;
    TRY(tenon_mpi_norm(stream, mpi, known, TENON_NORM_2, TENON_ARG(&size)));
    TRY(tenon_vec_axpy(stream, known, TENON_ARG(-1), self.x));
    TRY(tenon_mpi_norm(stream, mpi, known, TENON_NORM_2, TENON_ARG(&error)));
    if (tenon_mpi_describe(mpi)->rank == 0)
        printf("%-9s  %lld^3 points, %d iterations, relative error %.16e\n", title,
               (long long)cube.side, iterations, error / size);
    return error <= WORST_ERROR * size
               ? TENON_OK
               : TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT, "the %s problem is not solved", title);
}

static tenon_status solve_both(int64_t side)
{
    tenon_mpi *mpi;
    tenon_module *kernels;
    TRY(tenon_mpi_open(MPI_COMM_WORLD, NULL, &mpi));
    TRY(tenon_mpi_module_load(mpi, "laplacian", &kernels));
    tenon_device *device = tenon_mpi_describe(mpi)->device;
    tenon_stream *stream = tenon_device_stream(device);
    TRY(tenon_vec_set_mode(device, TENON_VEC_REPRODUCIBLE));
    TRY(solve(stream, mpi, "Poisson", (problem){TENON_F64, side, 1}));
    TRY(solve(stream, mpi, "Hermitian", (problem){TENON_C128, side, cexp(0.3 * I)}));
    return tenon_mpi_close(mpi);
}

int main(int argc, char **argv)
{
    char *rest = "";
    const long side = argc > 1 ? strtol(argv[1], &rest, 10) : 32;
    if (argc > 2 || *rest || side < 1 || side > 4096) {
        fprintf(stderr, "usage: mpirun %s [SIDE], where SIDE is 1 to 4096\n", argv[0]);
        return 2;
    }
    int granted = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &granted);
    const tenon_status status = solve_both(side);
    if (status != TENON_OK) {
        /* The failure may be this rank's alone, with the others waiting for it. */
        fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    MPI_Finalize();
    return EXIT_SUCCESS;
}
