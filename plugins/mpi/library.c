#include "library.h"

#include <string.h>

#define REBUILD "rebuild Tenon with -DMPI_C_COMPILER set to the application's mpicc"

atomic_bool library_is_finalizing;

void library_describe(char description[LIBRARY_DESCRIPTION_BYTES])
{
    int length = 0;
    description[0] = '\0';
    (void)MPI_Get_library_version(description, &length);
}

tenon_status library_check_abi(const char *caller_abi)
{
    if (!caller_abi || strcmp(caller_abi, TENON_MPI_ABI) != 0)
        return TENON_FAIL(TENON_ERROR_VERSION,
                          "libtenon-mpi was built for %s, and the application for %s\n" REBUILD,
                          TENON_MPI_ABI, caller_abi ? caller_abi : "an unnamed MPI");

    /* The headers agree, but the dynamic linker may still have loaded another MPI. Many MPIs with
     * MPICH's ABI do not name MPICH, so the test is whether it is Open MPI. */
    char version[LIBRARY_DESCRIPTION_BYTES];
    library_describe(version);
    const bool runs_open_mpi = strstr(version, "Open MPI") || strstr(version, "Spectrum MPI");
    const bool is_wrong = strcmp(TENON_MPI_ABI, "Open MPI") == 0
                              ? !runs_open_mpi
                              : strcmp(TENON_MPI_ABI, "MPICH") == 0 && runs_open_mpi;
    if (is_wrong)
        return TENON_FAIL(TENON_ERROR_VERSION,
                          "libtenon-mpi was built for %s, and this process runs \"%.*s\"\n" REBUILD,
                          TENON_MPI_ABI, (int)strcspn(version, ",\n"), version);
    return TENON_OK;
}

bool library_is_finalized(void)
{
    int is_finalized = 0;
    (void)MPI_Finalized(&is_finalized);
    return is_finalized;
}

static tenon_status check_thread(int thread_level)
{
    int is_main = 1;
    if (thread_level < MPI_THREAD_SERIALIZED)
        (void)MPI_Is_thread_main(&is_main);
    if (is_main)
        return TENON_OK;
    return REFUSE("MPI runs at %s, and this is not the thread that started it\n"
                  "call from that thread, or ask MPI_Init_thread for MPI_THREAD_SERIALIZED or more",
                  thread_level == MPI_THREAD_SINGLE ? "MPI_THREAD_SINGLE" : "MPI_THREAD_FUNNELED");
}

tenon_status library_check_caller(int thread_level)
{
    return library_is_finalized() ? REFUSE("MPI_Finalize has been called")
                                  : check_thread(thread_level);
}

tenon_status library_check_destroyer(int thread_level)
{
    return library_is_finalized() ? TENON_OK : check_thread(thread_level);
}

tenon_status library_check_running(int *thread_level)
{
    int is_initialized = 0;
    (void)MPI_Initialized(&is_initialized);
    if (!is_initialized)
        return REFUSE("MPI_Init has not been called");
    *thread_level = MPI_THREAD_SINGLE;
    if (!library_is_finalized())
        (void)MPI_Query_thread(thread_level);
    return library_check_caller(*thread_level);
}

MPI_Comm library_from_fortran(int communicator)
{
#if defined(MPI_ABI_VERSION) && MPI_ABI_VERSION > 0
    return MPI_Comm_fromint(communicator);
#else
    return MPI_Comm_f2c(communicator);
#endif
}
