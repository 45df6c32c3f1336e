/* Passing failures on, Tenon's and MPI's. */
#ifndef MPI_STATUS_H
#define MPI_STATUS_H

#include <tenon/failure.h>
#include <tenon/mpi.h>
#include <tenon/plugin.h>

#include <inttypes.h>
#include <stdbool.h>

#define TRY TENON_TRY
#define REFUSE TENON_REFUSE
#define NO_MEMORY(what) TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "the host has no memory for %s", what)

/* Calls an MPI function, and gives its result as a status. */
#define CALL(function, ...) status_of_mpi(function(__VA_ARGS__), #function)

tenon_status status_fail_mpi(int code, const char *function);

static inline tenon_status status_of_mpi(int code, const char *function)
{
    return code == MPI_SUCCESS ? TENON_OK : status_fail_mpi(code, function);
}

/* Puts the public function's name before the message of a failure. */
static inline tenon_status status_in(const char *caller, tenon_status status)
{
    return status == TENON_OK ? status : TENON_FAIL(status, "%s: %s", caller, tenon_last_error());
}

#endif
