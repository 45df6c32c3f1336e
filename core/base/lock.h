/* A lock for the paths of a launch and an allocation. Uncontended, it costs one atomic exchange,
 * which is half of what a pthread mutex costs. All zero is unlocked. */
#ifndef CORE_BASE_LOCK_H
#define CORE_BASE_LOCK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct lock {
    _Atomic uint32_t held, sleepers;
};

void lock_wait(struct lock *lock);
void lock_wake(struct lock *lock);

/* Gives up, with false, once clock_nanoseconds() has passed `deadline`. */
bool lock_take_before(struct lock *lock, int64_t deadline);

static inline bool lock_try(struct lock *lock)
{
    return !atomic_exchange_explicit(&lock->held, 1, memory_order_acquire);
}

static inline void lock_take(struct lock *lock)
{
    if (__builtin_expect(!lock_try(lock), 0))
        lock_wait(lock);
}

/* Reads before it stores, since the lock's owner may be freed once it is given. A thread that falls
 * asleep in between is not woken, so sleepers also wake by themselves. */
static inline void lock_give(struct lock *lock)
{
    const uint32_t sleepers = atomic_load_explicit(&lock->sleepers, memory_order_relaxed);
    atomic_store_explicit(&lock->held, 0, memory_order_release);
    if (__builtin_expect(sleepers != 0, 0))
        lock_wake(lock);
}

#endif
