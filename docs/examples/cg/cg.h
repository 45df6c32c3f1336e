/* Conjugate gradients for a Hermitian positive definite operator on TENON_F64 or TENON_C128. Every
 * scalar stays on the device, so iterations can be recorded. */
#ifndef CG_CG_H
#define CG_CG_H

#include <tenon/tenon.h>

enum {
    CG_BATCH = 10 /* iterations in one graph; even, since they take turns with `rho` */
};

typedef struct cg {
    /* The caller sets these. */
    tenon_stream *stream;
    tenon_status (*apply)(void *context, tenon_stream *stream, tenon_buffer y, tenon_buffer x);
    void *context;

    tenon_buffer x, r, p, q;
    tenon_buffer rho[2];    /* r . r, before an even iteration and before an odd one */
    tenon_buffer curvature; /* p . q */
} cg;

/* Allocates the vectors and scalars, and frees them. */
tenon_status cg_allocate(cg *solver, tenon_type type, int64_t count);
tenon_status cg_free(cg *solver);

/* Starts to solve A x = b, from x = 0. */
tenon_status cg_start(const cg *solver, tenon_buffer b);

/* Enqueues iteration `k`. Does not wait. */
tenon_status cg_iterate(const cg *solver, int k);

/* Records CG_BATCH iterations. */
tenon_status cg_record(const cg *solver, tenon_graph **graph);

/* The 2-norm of the residual, after an even number of iterations. Waits. */
tenon_status cg_residual(const cg *solver, double *norm);

#endif
