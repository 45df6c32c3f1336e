#include "status.h"

tenon_status status_fail_mpi(int code, const char *function)
{
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    (void)MPI_Error_string(code, text, &length);
    return TENON_FAIL(TENON_ERROR_DRIVER, "%s failed: %s", function, text);
}
