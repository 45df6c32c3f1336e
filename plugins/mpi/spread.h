/* Spreading the ranks of a node over its devices, whichever of them each rank sees. */
#ifndef MPI_SPREAD_H
#define MPI_SPREAD_H

#include "status.h"

/* Equal for one physical device, in every process of a node. */
typedef struct device_key {
    uint8_t bytes[16];
} device_key;

/* Rank r may take any of offers[starts[r]] up to offers[starts[r + 1]], and prefers the earlier.
 * Finds the assignment whose busiest device has the fewest ranks, the same on every rank. Gives the
 * place of `rank`'s device among its own offers, and how many ranks took that device. */
tenon_status spread(const device_key *offers, const int *starts, int ranks, int rank, int *choice,
                    int *sharers);

#endif
