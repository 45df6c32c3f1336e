/* Checking that the two ends of every route agree. */
#ifndef MPI_NOTES_H
#define MPI_NOTES_H

#include "plan.h"

/* Collective, but its failure is this rank's own. An agreement must follow it, which also keeps the
 * notes of one plan from those of the next. */
tenon_status notes_compare(const plan *self);

#endif
