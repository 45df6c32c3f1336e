/* Races within a launch. For each byte that the kernel could write, this keeps the last write, and
 * enough of the reads and atomics to find one that is unordered with any later access. So a race is
 * found whichever of its accesses ran first. The caller holds the lock. */
#ifndef SANITIZER_RACES_H
#define SANITIZER_RACES_H

#include "loops.h"
#include "pages.h"

/* A page has a plane of cells for each kind of access. Where several items of a group read or
 * atomically update a byte between two barriers, a second plane of that kind keeps another of them:
 * whichever item comes next, one of the two is not itself. */
enum {
    SECOND_READ = ACCESS_KINDS,
    SECOND_ATOMIC,
    PLANES,
    WIDEST_SHIFT = 4
};

/* A cell is a stamp and a site, or 0, and stands for 2^shift bytes. Cells are as wide as all the
 * accesses to the page allow, and a plane exists only once it is needed. */
typedef struct stamps {
    struct stamps *next;
    page *page;
    int shift;
    uint64_t *planes[PLANES];
} stamps;

typedef struct earlier_access {
    uint64_t stamp;
    uint32_t site;
    int kind;
    int byte; /* of the page: the first that both accesses reach */
} earlier_access;

/* Notes an access by the present actor. If it races, sets `rival` and gives true. Accesses with a
 * stamp before `since`, which is at least 1, do not count. It may stop. */
bool races_note(piece part, int kind, uint32_t site, uint64_t since, earlier_access *rival);

/* Ends the launch, also one that stopped. */
void races_end(void);

#endif
