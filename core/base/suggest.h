/* Finds what a misspelt name was probably meant to be. */
#ifndef CORE_BASE_SUGGEST_H
#define CORE_BASE_SUGGEST_H

#include <stddef.h>

/* Set `typed` and leave the rest zero, offer each candidate, and then read `best`. */
typedef struct suggestion {
    const char *typed;
    const char *best; /* null until a candidate is near enough; borrowed */
    size_t distance;
} suggestion;

/* The result does not depend on the order in which candidates are offered. */
void suggestion_offer(suggestion *so_far, const char *candidate);

#endif
