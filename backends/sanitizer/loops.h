/* Where the running kernel is, and which of its earlier accesses the dialect orders before now.
 *
 * The visits run in turn on one thread. Each actor gets a stamp, and stamps rise: an actor is a
 * visit of TN_FOR, a stretch of code outside the loops, or, between two barriers of a group, the
 * group's own code or one item. An item keeps its stamp from one item loop to the next, as it keeps
 * its thread on a GPU. The caller holds the lock. */
#ifndef SANITIZER_LOOPS_H
#define SANITIZER_LOOPS_H

#include "sanitizer.h"

/* A stamp and a site share a word. A site is an offset into the image. */
enum {
    SITE_BITS = 28
};

typedef struct position {
    uint64_t stamp;
    uint64_t group, phase; /* the first stamps of this group, and since its last barrier */
    uint64_t shared_since; /* accesses to shared memory before this stamp were to another copy */
    int loop;              /* the innermost that is running */
    bool has_items_behind; /* this group has visited an item */
    bool is_finishing;     /* in the run that combines a reduction, which follows all the others */
    bool is_idle;          /* on a thread that has no visits */
} position;

extern position here;

/* Whether several threads run the code that is running. */
static inline bool loops_are_outside(void)
{
    return here.loop == TN_LOOP_NONE || here.loop == TN_LOOP_GROUPS;
}

/* Whether an earlier access with this stamp could come later on some device. */
static inline bool stamp_is_unordered(uint64_t stamp)
{
    return stamp < here.group ||
           (stamp >= here.phase && (stamp != here.stamp || loops_are_outside()));
}

/* Prepares for a run of a kernel, which makes this share of the visits. It may stop. */
void loops_start(tn_share mine);

/* Ends the launch. */
void loops_finish(void);

/* The slots of tn_checks, with sites as offsets. */
void loops_begin(int kind, const char *names, const int64_t extents[3], uint32_t site);
int64_t loops_next(int kind);
int64_t loops_index(int axis);
void loops_barrier(void);

/* How an earlier actor stands to the present one. */
typedef enum relation {
    RELATION_OUTSIDE, /* one is outside the loops */
    RELATION_LOOPS,
    RELATION_VISITS,
    RELATION_GROUPS,
    RELATION_ITEMS,     /* in one item loop */
    RELATION_NO_BARRIER /* in two, or one is the group's own code */
} relation;

relation loops_relate(uint64_t stamp, uint32_t site);

/* Writes where an actor made an access, such as "where g = 2, i = 7". */
void loops_describe(uint64_t stamp, uint32_t site, char *text, size_t size);

/* The same for the present one. */
void loops_describe_here(char *text, size_t size);

#endif
