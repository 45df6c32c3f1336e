#include "cg.h"

#include "try.h"

#include <tenon/vec.h>

#include <math.h>

tenon_status cg_allocate(cg *solver, tenon_type type, int64_t count)
{
    TRY(tenon_alloc(solver->stream, "x", type, count, &solver->x));
    TRY(tenon_alloc(solver->stream, "r", type, count, &solver->r));
    TRY(tenon_alloc(solver->stream, "p", type, count, &solver->p));
    TRY(tenon_alloc(solver->stream, "q", type, count, &solver->q));
    TRY(tenon_alloc(solver->stream, "even rho", type, 1, &solver->rho[0]));
    TRY(tenon_alloc(solver->stream, "odd rho", type, 1, &solver->rho[1]));
    return tenon_alloc(solver->stream, "curvature", type, 1, &solver->curvature);
}

tenon_status cg_free(cg *solver)
{
    const tenon_buffer all[] = {solver->x,      solver->r,      solver->p,        solver->q,
                                solver->rho[0], solver->rho[1], solver->curvature};
    for (size_t i = 0; i < sizeof all / sizeof *all; ++i)
        TRY(tenon_free(solver->stream, all[i]));
    return TENON_OK;
}

tenon_status cg_start(const cg *solver, tenon_buffer b)
{
    TRY(tenon_vec_set(solver->stream, solver->x, TENON_ARG(0)));
    TRY(tenon_vec_copy(solver->stream, solver->r, b));
    TRY(tenon_vec_copy(solver->stream, solver->p, b));
    return tenon_vec_dot(solver->stream, b, b, TENON_ARG(solver->rho[0]));
}

tenon_status cg_iterate(const cg *solver, int k)
{
    tenon_stream *stream = solver->stream;
    const tenon_buffer x = solver->x, r = solver->r, p = solver->p, q = solver->q;
    const tenon_buffer rho = solver->rho[k % 2], next_rho = solver->rho[1 - k % 2];
    const tenon_vec_quotient alpha = {1, rho, solver->curvature};
    const tenon_vec_quotient minus_alpha = {-1, rho, solver->curvature};
    const tenon_vec_quotient beta = {1, next_rho, rho};

    TRY(solver->apply(solver->context, stream, q, p));
    TRY(tenon_vec_dot(stream, p, q, TENON_ARG(solver->curvature)));
    TRY(tenon_vec_axpy_dot(stream, r, tenon_vec_scalar(&minus_alpha), q, r, TENON_ARG(next_rho)));
    TRY(tenon_vec_axpy(stream, x, tenon_vec_scalar(&alpha), p));
    return tenon_vec_aypx(stream, p, tenon_vec_scalar(&beta), r);
}

tenon_status cg_record(const cg *solver, tenon_graph **graph)
{
    TRY(tenon_graph_begin(solver->stream));
    for (int k = 0; k < CG_BATCH; ++k) {
        const tenon_status status = cg_iterate(solver, k);
        if (status != TENON_OK) {
            (void)tenon_graph_cancel(solver->stream);
            return status;
        }
    }
    return tenon_graph_end(solver->stream, graph);
}

tenon_status cg_residual(const cg *solver, double *norm)
{
    double parts[2];
    TRY(tenon_download(solver->stream, parts, solver->rho[0], tenon_type_size(solver->x.type)));
    *norm = sqrt(parts[0]);
    return TENON_OK;
}
