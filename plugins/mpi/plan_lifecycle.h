/* Creating and destroying halo plans. */
#ifndef MPI_PLAN_LIFECYCLE_H
#define MPI_PLAN_LIFECYCLE_H

#include "plan.h"

/* What differs between the kinds of plan: grid.c and lists.c each supply one. Neither function
 * communicates with other ranks. */
typedef struct plan_maker {
    /* Checks the description, sets the plan's routes, sorted by rank, and gives the number of cells
     * in a field. */
    tenon_status (*find_routes)(plan *self, void *description, int64_t *cells);
    /* Fills in the tables of both sides, once the routes have their places in the pack buffer. */
    tenon_status (*make_tables)(plan *self, void *description);
    bool is_grid;
    const char *shape; /* a text that all ranks must agree on; read after find_routes */
} plan_maker;

/* Collective. */
tenon_status plan_create(tenon_mpi *mpi, const plan_maker *maker, void *description,
                         tenon_halo_data data, tenon_halo **halo);

tenon_status plan_destroy(plan *self);

#endif
