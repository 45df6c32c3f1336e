/* MPI_Finalize needs every request to be complete, also those of exchanges that never ended. */
#ifndef MPI_FINALIZE_H
#define MPI_FINALIZE_H

#include "status.h"

/* Registers, once, a callback by which MPI_Finalize first waits for the messages of all plans. Any
 * thread may call. */
tenon_status finalize_watch(void);

#endif
