/* Assigning the ranks of a node to its devices evenly, although each rank may see only some of
 * them. */
#ifndef MPI_ASSIGNMENT_H
#define MPI_ASSIGNMENT_H

#include "status.h"

/* Equal for one physical device, in every process of a node. */
typedef struct device_key {
    uint8_t bytes[16];
} device_key;

/* Rank r may take any device from candidates[starts[r]] up to, but not including,
 * candidates[starts[r + 1]], and prefers the earlier ones. Every rank computes the same assignment:
 * the one whose busiest device has the fewest ranks. Gives the index of `rank`'s device among its
 * own candidates, and how many ranks took that device. */
tenon_status assign_devices(const device_key *candidates, const int *starts, int ranks, int rank,
                            int *choice, int *sharers);

#endif
