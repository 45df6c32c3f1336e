/* What the MPI library in this process is, and whether it may be called. */
#ifndef MPI_LIBRARY_H
#define MPI_LIBRARY_H

#include "status.h"

#include <stdatomic.h>

enum {
    /* The largest MPI_MAX_LIBRARY_VERSION_STRING of any ABI is 8192. */
    LIBRARY_DESCRIPTION_BYTES = 16384
};

/* The text of MPI_Get_library_version. That takes no MPI handle, so it is safe under any ABI. */
void library_describe(char description[LIBRARY_DESCRIPTION_BYTES]);

/* Refuses an MPI of another ABI, before a handle of the wrong shape can crash it. `caller_abi` is
 * the application's TENON_MPI_ABI. */
tenon_status library_check_abi(const char *caller_abi);

/* Refuses before MPI_Init, after MPI_Finalize, and on a thread that may not call MPI. */
tenon_status library_check_running(int *thread_level);

/* The same checks for later calls, with the level that library_check_running gave. The second is
 * for destroying and closing, which any thread may do after MPI_Finalize. */
tenon_status library_check_caller(int thread_level);
tenon_status library_check_destroyer(int thread_level);

MPI_Comm library_from_fortran(int communicator);

bool library_is_finalized(void);

/* Set once MPI_Finalize has begun; see finalize.c. Until then nobody needs to ask MPI_Finalized. */
extern __attribute__((visibility("hidden"))) atomic_bool library_is_finalizing;

#endif
