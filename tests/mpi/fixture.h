/* What the MPI suites share. Every rank runs every test, and a failure ends the job. */
#ifndef TESTS_MPI_FIXTURE_H
#define TESTS_MPI_FIXTURE_H

#include "support/support.h"

#include <tenon/mpi.h>

#include <stdlib.h>
#include <string.h>

/* The standard ABI has no Fortran conversions. */
#if defined(MPI_ABI_VERSION) && MPI_ABI_VERSION > 0
#define FORTRAN_HANDLE MPI_Comm_toint
#else
#define FORTRAN_HANDLE MPI_Comm_c2f
#endif

extern int rank, size;

/* Set by a suite that opens one device for all its tests. */
extern tenon_mpi *mpi;
extern tenon_stream *stream;

/* Both initialise MPI, the first at MPI_THREAD_FUNNELED. */
void fixture_start(void);
void fixture_start_at(int thread_level);

/* Such as "rank 2 (", which begins the message of that rank's failure. */
const char *fixture_blame(int failed_rank);

/* The buffer's elements are `expected`. */
void fixture_expect(tenon_buffer buffer, const void *expected);

enum {
    RING_CELLS = 4
};

/* A plan on fields of RING_CELLS int64_t, which sends cells 0 and 1 to cells 2 and 3 of the next
 * rank. A new field holds -1 there, and before that values made from the rank and `salt`. */
tenon_halo *ring_create(tenon_mpi *ranks);
tenon_buffer ring_field(int64_t salt);
void ring_expect_and_free(tenon_buffer field, int64_t salt);

/* Each runs one group of tests, and gives the number that failed. */
int run_grids(void), run_lists(void), run_ordering(void), run_reductions(void), run_refusals(void);

#endif
