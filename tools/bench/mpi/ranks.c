/* tenon-bench-mpi is the ranks of MPI_COMM_WORLD. */
#include "halo.h"
#include "harness/harness.h"

tenon_mpi *bench_mpi;

tenon_status processes_open(tenon_device **device, bool *reports)
{
    int granted = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &granted);
    const tenon_status status = tenon_mpi_open(MPI_COMM_WORLD, NULL, &bench_mpi);
    if (status != TENON_OK) {
        MPI_Finalize();
        return status;
    }
    const tenon_mpi_info *info = tenon_mpi_describe(bench_mpi);
    *device = info->device;
    *reports = info->rank == 0;
    if (*reports)
        fprintf(stderr, "%d ranks, %d on the first device; %s: %s\n", info->size, info->sharers,
                info->transport, info->reason);
    return TENON_OK;
}

tenon_status processes_close(tenon_device *device)
{
    (void)device;
    const tenon_status status = tenon_mpi_close(bench_mpi);
    MPI_Finalize();
    return status;
}

double processes_slowest(double seconds)
{
    MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return seconds;
}
