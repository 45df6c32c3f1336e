/* MPI_Finalize needs every request to be complete, also those of exchanges that never ended. */
#ifndef MPI_FINALIZE_H
#define MPI_FINALIZE_H

#include "status.h"

#include <stdatomic.h>

extern __attribute__((visibility("hidden"))) atomic_bool finalize_has_begun;

/* Has MPI_Finalize begin by waiting for the messages of all plans. Any thread may call. */
tenon_status finalize_watch(void);

#endif
