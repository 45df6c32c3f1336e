/* A matching by augmenting paths: where every device that a rank sees is as busy as allowed, an
 * earlier rank moves to another of its own. */
#include "spread.h"

#include <stdlib.h>
#include <string.h>

typedef struct matching {
    const int *starts;
    int placed;      /* the ranks below this one have a device */
    int *device;     /* of each offer: the first offer with its key */
    int *load;       /* of each device */
    int *last_visit; /* of each device */
    int *taken;      /* by each rank: an offer */
    int visit;
} matching;

static void take(matching *self, int rank, int offer)
{
    self->taken[rank] = offer;
    ++self->load[self->device[offer]];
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
        for (int offer = self->starts[rank]; offer < self->starts[rank + 1]; ++offer) {
            const int device = self->device[offer];
            if (self->last_visit[device] == self->visit || self->load[device] > most_load)
                continue;
            if (self->load[device] < most_load ||
                (may_move && move_one_away(self, device, most_load))) {
                take(self, rank, offer);
                return true;
            }
        }
    }
    return false;
}

tenon_status spread(const device_key *offers, const int *starts, int ranks, int rank, int *choice,
                    int *sharers)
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
    for (size_t offer = 0; offer < count; ++offer) {
        while (memcmp(&offers[self.device[offer]], &offers[offer], sizeof *offers) != 0)
            ++self.device[offer];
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
