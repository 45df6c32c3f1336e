/* A mutex for the launch and allocation paths. Uncontended, it costs one atomic exchange, which is
 * half of what a pthread mutex costs. Contended, it spins briefly and then sleeps on a futex. All
 * zero is unlocked. */
#ifndef CORE_BASE_LOCK_H
#define CORE_BASE_LOCK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct lock {
    _Atomic uint32_t held, sleepers;
};

/* The contended cases of lock_take and lock_give. */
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

/* Reads `sleepers` before it unlocks, since another thread may free the lock as soon as it is
 * unlocked. A thread that goes to sleep between the two steps misses its wake-up, so lock_wait
 * sleeps for only a millisecond at a time. */
static inline void lock_give(struct lock *lock)
{
    const uint32_t sleepers = atomic_load_explicit(&lock->sleepers, memory_order_relaxed);
    atomic_store_explicit(&lock->held, 0, memory_order_release);
    if (__builtin_expect(sleepers != 0, 0))
        lock_wake(lock);
}

#endif
