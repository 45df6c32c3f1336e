#include "status.h"

#include <stdio.h>

tenon_status status_fail_mpi(int code, const char *function)
{
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    (void)MPI_Error_string(code, text, &length);
    return TENON_FAIL(TENON_ERROR_DRIVER, "%s failed: %s", function, text);
}

void failure_start(failure *first, tenon_status status)
{
    first->status = TENON_OK;
    failure_note(first, status);
}

void failure_note(failure *first, tenon_status status)
{
    if (status == TENON_OK || first->status != TENON_OK)
        return;
    first->status = status;
    (void)snprintf(first->message, sizeof first->message, "%s", tenon_last_error());
}

tenon_status failure_end(const failure *first)
{
    return first->status == TENON_OK ? TENON_OK : TENON_FAIL(first->status, "%s", first->message);
}
