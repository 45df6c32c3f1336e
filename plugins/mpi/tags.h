/* Each live plan has two MPI tags of its own, one for each direction, which are the same on every
 * rank. */
#ifndef MPI_TAGS_H
#define MPI_TAGS_H

#include "status.h"

/* A slot is a pair of tags. The highest tag stays below 32767, which every MPI allows. */
enum {
    TAG_SLOTS = 4096,
    HANDSHAKE_TAG = 2 * TAG_SLOTS
};

typedef struct tag_set {
    uint64_t taken[TAG_SLOTS / 64];
    int next; /* the slot to try first; the same on every rank */
} tag_set;

/* Gives the first of two tags that no rank is using. Collective. */
tenon_status tags_take(tag_set *self, MPI_Comm communicator, int *tag);

void tags_give_back(tag_set *self, int tag);

#endif
