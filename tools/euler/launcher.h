/* What an MPI launcher tells its processes, without the cost of starting MPI. */
#ifndef EULER_LAUNCHER_H
#define EULER_LAUNCHER_H

#include <stdlib.h>

enum {
    LAUNCHED_UNCOUNTED = -1
};

/* The number of processes in the job, LAUNCHED_UNCOUNTED, or 0 if there is no launcher. */
static inline long launcher_size(void)
{
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    if (size || (size = getenv("PMI_SIZE")))
        return strtol(size, NULL, 10);
    return getenv("PMIX_RANK") || getenv("PMI_RANK") || getenv("PALS_RANKID") ? LAUNCHED_UNCOUNTED
                                                                              : 0;
}

#endif
