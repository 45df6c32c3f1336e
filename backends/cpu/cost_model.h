/* The cost model that decides whether a launch runs on the calling thread or is shared among the
 * OpenMP team. It learns from timed launches, since a count of items cannot tell a thousand
 * additions from a thousand simulations. A "wake" is the time that starting the team takes.
 * Threads may race here: a lost update only delays the learning. */
#ifndef CPU_COST_MODEL_H
#define CPU_COST_MODEL_H

#include <stdatomic.h>
#include <stdbool.h>

/* All zero is a kernel that has not run. */
typedef struct kernel_cost {
    _Atomic float item_nanoseconds;
    _Atomic bool was_shared;
    /* Launches that only just went to the team, since one thread last ran the kernel as fast as
     * predicted. */
    _Atomic unsigned marginal_launches;
} kernel_cost;

typedef struct team_cost {
    _Atomic float wake_nanoseconds; /* work that takes one thread less is not worth sharing */
    _Atomic float latest_wake_nanoseconds;
} team_cost;

enum {
    COST_FIRST_WAKE_NANOSECONDS = 4000,
    COST_LONGEST_WAKE_NANOSECONDS = 30000,
    /* Each change of threads moves the data between caches, so the team keeps work a little longer
     * than it would take it on. */
    COST_KEEP_DIVISOR = 3,
    /* A launch that is slower by less than this factor may only have met cold caches. */
    COST_CLEAR_SLOWDOWN = 16,
    /* The team overestimates short work, since each of its threads pays the fixed costs. So work of
     * up to this many wakes is tried on one thread again, ever more rarely while that fails. */
    COST_MARGINAL_WAKES = 4,
    COST_FIRST_TRIAL = 8,
    COST_RAREST_TRIAL = 8192,
    /* A team is measured only while it gets work, so one slow spell could keep it idle for ever.
     * Its wake estimate therefore decays over serial work that lasts this many of its latest wakes.
     */
    COST_DECAY_WAKES = 4096
};

static inline double cost_read(_Atomic float *nanoseconds)
{
    return atomic_load_explicit(nanoseconds, memory_order_relaxed);
}

static inline bool cost_trial_is_due(kernel_cost *kernel)
{
    const unsigned count =
        atomic_load_explicit(&kernel->marginal_launches, memory_order_relaxed) + 1;
    atomic_store_explicit(&kernel->marginal_launches, count, memory_order_relaxed);
    return count % COST_RAREST_TRIAL == 0 ||
           (count >= COST_FIRST_TRIAL && (count & (count - 1)) == 0);
}

static inline void cost_decay_wake(team_cost *team, double nanoseconds)
{
    const double wake = cost_read(&team->wake_nanoseconds);
    const double latest = cost_read(&team->latest_wake_nanoseconds);
    const double memory = COST_DECAY_WAKES * (latest > wake ? latest : wake);
    atomic_store_explicit(&team->wake_nanoseconds, (float)(wake * (1 - nanoseconds / memory)),
                          memory_order_relaxed);
}

static inline bool cost_favours_team(kernel_cost *kernel, team_cost *team, double items)
{
    const bool was_shared = atomic_load_explicit(&kernel->was_shared, memory_order_relaxed);
    const double expected = cost_read(&kernel->item_nanoseconds) * items;
    const double wake = cost_read(&team->wake_nanoseconds);
    bool share = expected * (was_shared ? COST_KEEP_DIVISOR : 1) > wake;
    if (!share && expected > COST_FIRST_WAKE_NANOSECONDS)
        cost_decay_wake(team, expected);
    if (share && expected < COST_MARGINAL_WAKES * wake && cost_trial_is_due(kernel)) {
        /* Try one thread again. The estimate is set to half the limit, so it takes a few slow
         * launches to return to the team, during which this thread's cache warms up. */
        atomic_store_explicit(&kernel->item_nanoseconds, (float)(wake / 2 / items),
                              memory_order_relaxed);
        share = false;
    }
    if (share != was_shared)
        atomic_store_explicit(&kernel->was_shared, share, memory_order_relaxed);
    return share;
}

/* Records the measured nanoseconds for one item. Small changes are not stored, so that threads
 * which launch the same kernel do not contend for the cache line. */
static inline void cost_record_item(kernel_cost *kernel, double found)
{
    const double known = cost_read(&kernel->item_nanoseconds);
    if (found <= 1.25 * known &&
        atomic_load_explicit(&kernel->marginal_launches, memory_order_relaxed) &&
        !atomic_load_explicit(&kernel->was_shared, memory_order_relaxed))
        atomic_store_explicit(&kernel->marginal_launches, 0, memory_order_relaxed);
    if (found >= 0.8 * known && found <= 1.25 * known)
        return;
    const bool may_pass = found > known && found < COST_CLEAR_SLOWDOWN * known;
    atomic_store_explicit(&kernel->item_nanoseconds, (float)(may_pass ? 1.25 * known : found),
                          memory_order_relaxed);
}

/* Moves a little towards `found`, and so settles at the median, which a rare sleep cannot shift. */
static inline void cost_record_wake(team_cost *team, double found)
{
    const double known = cost_read(&team->wake_nanoseconds);
    const double next = found > known ? known * 1.02 : known / 1.02;
    atomic_store_explicit(&team->latest_wake_nanoseconds, (float)found, memory_order_relaxed);
    if (next < COST_LONGEST_WAKE_NANOSECONDS)
        atomic_store_explicit(&team->wake_nanoseconds, (float)next, memory_order_relaxed);
}

#endif
