/* Learning from recent launches whether the next is worth sharing among the team. A count alone
 * cannot tell a thousand additions from a thousand simulations. Threads may race here: a lost
 * update only delays the learning. */
#ifndef CPU_PACE_H
#define CPU_PACE_H

#include <stdatomic.h>
#include <stdbool.h>

/* All zero is a kernel that has not run. */
typedef struct kernel_pace {
    _Atomic float item_nanoseconds;
    _Atomic bool was_shared;
    _Atomic unsigned doubts; /* shared launches near the limit, since one thread last kept up */
} kernel_pace;

typedef struct team_pace {
    _Atomic float wake_nanoseconds; /* work that takes one thread less is not worth sharing */
    _Atomic float latest_wake_nanoseconds;
} team_pace;

enum {
    PACE_FIRST_WAKE_NANOSECONDS = 4000,
    PACE_LONGEST_WAKE_NANOSECONDS = 30000,
    /* Each change of threads moves the data between caches, so the team keeps work a little longer
     * than it would take it on. */
    PACE_KEEP_DIVISOR = 3,
    /* A launch that is slower by less than this factor may only have met cold caches. */
    PACE_PLAIN_CHANGE = 16,
    /* The team overestimates short work, since each of its threads pays the fixed costs. So work of
     * up to this many wakes is tried on one thread again, ever more rarely while that fails. */
    PACE_DOUBTFUL_WAKES = 4,
    PACE_FIRST_TRIAL = 8,
    PACE_RAREST_TRIAL = 8192,
    /* A team is measured only while it gets work, so its slowness is forgotten over this many times
     * its latest wake. The slower it was, the later it is tried again. */
    PACE_MEMORY_WAKES = 4096
};

static inline double pace_read(_Atomic float *nanoseconds)
{
    return atomic_load_explicit(nanoseconds, memory_order_relaxed);
}

static inline bool pace_trial_is_due(kernel_pace *kernel)
{
    const unsigned doubts = atomic_load_explicit(&kernel->doubts, memory_order_relaxed) + 1;
    atomic_store_explicit(&kernel->doubts, doubts, memory_order_relaxed);
    return doubts % PACE_RAREST_TRIAL == 0 ||
           (doubts >= PACE_FIRST_TRIAL && (doubts & (doubts - 1)) == 0);
}

static inline void pace_forget(team_pace *team, double nanoseconds)
{
    const double wake = pace_read(&team->wake_nanoseconds);
    const double latest = pace_read(&team->latest_wake_nanoseconds);
    const double memory = PACE_MEMORY_WAKES * (latest > wake ? latest : wake);
    atomic_store_explicit(&team->wake_nanoseconds, (float)(wake * (1 - nanoseconds / memory)),
                          memory_order_relaxed);
}

static inline bool pace_says_share(kernel_pace *kernel, team_pace *team, double items)
{
    const bool was_shared = atomic_load_explicit(&kernel->was_shared, memory_order_relaxed);
    const double expected = pace_read(&kernel->item_nanoseconds) * items;
    const double wake = pace_read(&team->wake_nanoseconds);
    bool share = expected * (was_shared ? PACE_KEEP_DIVISOR : 1) > wake;
    if (!share && expected > PACE_FIRST_WAKE_NANOSECONDS)
        pace_forget(team, expected);
    if (share && expected < PACE_DOUBTFUL_WAKES * wake && pace_trial_is_due(kernel)) {
        /* From here the estimate needs a few slow launches to pass the limit, and the caches have
         * those in which to warm up. */
        atomic_store_explicit(&kernel->item_nanoseconds, (float)(wake / 2 / items),
                              memory_order_relaxed);
        share = false;
    }
    if (share != was_shared)
        atomic_store_explicit(&kernel->was_shared, share, memory_order_relaxed);
    return share;
}

/* Storing only real changes keeps the cache line shared among launching threads. */
static inline void pace_note_item(kernel_pace *kernel, double found)
{
    const double known = pace_read(&kernel->item_nanoseconds);
    if (found <= 1.25 * known && atomic_load_explicit(&kernel->doubts, memory_order_relaxed) &&
        !atomic_load_explicit(&kernel->was_shared, memory_order_relaxed))
        atomic_store_explicit(&kernel->doubts, 0, memory_order_relaxed);
    if (found >= 0.8 * known && found <= 1.25 * known)
        return;
    const bool may_pass = found > known && found < PACE_PLAIN_CHANGE * known;
    atomic_store_explicit(&kernel->item_nanoseconds, (float)(may_pass ? 1.25 * known : found),
                          memory_order_relaxed);
}

/* Moves a little towards `found`, and so settles at the median, which a rare sleep cannot shift. */
static inline void pace_note_wake(team_pace *team, double found)
{
    const double known = pace_read(&team->wake_nanoseconds);
    const double next = found > known ? known * 1.02 : known / 1.02;
    atomic_store_explicit(&team->latest_wake_nanoseconds, (float)found, memory_order_relaxed);
    if (next < PACE_LONGEST_WAKE_NANOSECONDS)
        atomic_store_explicit(&team->wake_nanoseconds, (float)next, memory_order_relaxed);
}

#endif
