/* Bipartite matching by augmenting paths. Ranks are placed one at a time. If every device that a
 * rank sees is at the load limit, an earlier rank moves to another device that it sees, and only if
 * none can does the limit rise. */
#include "assignment.h"

#include <stdlib.h>
#include <string.h>

typedef struct matching {
    const int *starts;
    int placed;      /* the ranks below this one have a device */
    int *device;     /* for each candidate: the first with the same key, which names the device */
    int *load;       /* for each device: the ranks on it */
    int *last_visit; /* for each device: the latest search that passed through it */
    int *taken;      /* for each rank: the candidate that it took */
    int visit;       /* numbers the searches */
} matching;

static void take(matching *self, int rank, int candidate)
{
    self->taken[rank] = candidate;
    ++self->load[self->device[candidate]];
}

static bool place(matching *self, int rank, int most_load);

static bool move_one_away(matching *self, int device, int most_load)
{
    self->last_visit[device] = self->visit;
    for (int other = 0; other < self->placed; ++other) {
        if (self->device[self->taken[other]] == device && place(self, other, most_load)) {
            --self->load[device];
            return true;
        }
    }
    return false;
}

static bool place(matching *self, int rank, int most_load)
{
    for (int may_move = 0; may_move < 2; ++may_move) {
        for (int candidate = self->starts[rank]; candidate < self->starts[rank + 1]; ++candidate) {
            const int device = self->device[candidate];
            if (self->last_visit[device] == self->visit || self->load[device] > most_load)
                continue;
            if (self->load[device] < most_load ||
                (may_move && move_one_away(self, device, most_load))) {
                take(self, rank, candidate);
                return true;
            }
        }
    }
    return false;
}

tenon_status assign_devices(const device_key *candidates, const int *starts, int ranks, int rank,
                            int *choice, int *sharers)
{
    const size_t count = (size_t)starts[ranks];
    int *block = calloc(3 * count + (size_t)ranks, sizeof *block);
    if (!block)
        return NO_MEMORY("the node's devices");
    matching self = {.starts = starts,
                     .device = block,
                     .load = block + count,
                     .last_visit = block + 2 * count,
                     .taken = block + 3 * count};
    for (size_t candidate = 0; candidate < count; ++candidate) {
        while (memcmp(&candidates[self.device[candidate]], &candidates[candidate],
                      sizeof *candidates) != 0)
            ++self.device[candidate];
    }
    for (; self.placed < ranks; ++self.placed) {
        int most_load = 0;
        do
            ++self.visit;
        while (!place(&self, self.placed, ++most_load));
    }
    *choice = self.taken[rank] - starts[rank];
    *sharers = self.load[self.device[self.taken[rank]]];
    free(block);
    return TENON_OK;
}
