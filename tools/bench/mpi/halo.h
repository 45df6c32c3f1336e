/* One layer of ghosts behind the faces of a periodic cube of doubles, n^3 of them on each rank. */
#ifndef BENCH_MPI_HALO_H
#define BENCH_MPI_HALO_H

#include "bench.h"

#include <tenon/mpi.h>

enum {
    FACES = 6 /* the low and the high one of each axis in turn */
};

extern tenon_mpi *bench_mpi;

/* A baseline's context begins with one. */
typedef struct halo_work {
    const bench *on;
    int n;
    tenon_halo_grid grid;
    tenon_halo_block block;
    tenon_halo *halo;
    tenon_buffer field;
    int neighbours[FACES];
    int first_remote; /* before this face, a rank is its own neighbour, and a baseline uses no MPI
                       */
} halo_work;

/* Tenon's side of the row, to which a baseline adds its own. */
bench_row halo_row(halo_work *work);

/* What a baseline does between packing and unpacking: Irecv, Isend and Waitall. */
void halo_trade(const halo_work *work, const double *packed, double *arrived);

/* Checks a field on the host after an exchange. */
void halo_verify(const halo_work *work, const double *field);

void halo_beside_cuda(const halo_work *work, double *host);

#endif
