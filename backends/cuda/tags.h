/* Tags: sm_NN is a cubin and compute_NN is PTX, either with the suffix a or f. */
#ifndef CUDA_TAGS_H
#define CUDA_TAGS_H

#include <stdbool.h>

/* Where an image runs, from the widest to the narrowest. */
typedef enum target_reach {
    REACH_PLAIN,
    REACH_FAMILY,
    REACH_EXACT
} target_reach;

typedef struct target {
    bool ptx;
    int capability; /* ten times the major version, plus the minor */
    target_reach reach;
} target;

/* Reads the tag that `text` starts with. Gives the text after it, or null if there is none. */
const char *target_read(const char *text, target *read);

#endif
