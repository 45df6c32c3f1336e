#include "tags.h"

static bool is_taken(const tag_set *self, int slot)
{
    return self->taken[slot / 64] >> slot % 64 & 1;
}

/* Destroying a plan is not collective, so a slot that is free here may still be taken on another
 * rank. Each round skips ahead by the longest run of taken slots on any rank, until none has to
 * skip. */
tenon_status tags_take(tag_set *self, MPI_Comm communicator, int *tag)
{
    for (int passed = 0; passed < TAG_SLOTS;) {
        int distance = 0;
        while (distance < TAG_SLOTS && is_taken(self, (self->next + distance) % TAG_SLOTS))
            ++distance;
        TRY(CALL(MPI_Allreduce, MPI_IN_PLACE, &distance, 1, MPI_INT, MPI_MAX, communicator));
        const int slot = self->next;
        self->next = (slot + (distance ? distance : 1)) % TAG_SLOTS;
        passed += distance;
        if (distance == 0) {
            self->taken[slot / 64] |= (uint64_t)1 << slot % 64;
            *tag = 2 * slot;
            return TENON_OK;
        }
    }
    return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY,
                      "%d plans are alive, which is the most; destroy those that are not needed",
                      TAG_SLOTS);
}

void tags_give_back(tag_set *self, int tag)
{
    self->taken[tag / 2 / 64] &= ~((uint64_t)1 << tag / 2 % 64);
}
