#include "base/lock.h"

#include "base/clock.h"

#include <linux/futex.h>
#include <sched.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    SPINS = 1000,
    NAP_NANOSECONDS = 1000000
};

static bool try_take(struct lock *lock)
{
    return !atomic_load_explicit(&lock->held, memory_order_relaxed) &&
           !atomic_exchange_explicit(&lock->held, 1, memory_order_acquire);
}

void lock_wait(struct lock *lock)
{
    for (int spin = 0; spin < SPINS; ++spin) {
        if (try_take(lock))
            return;
    }
    const struct timespec nap = {.tv_nsec = NAP_NANOSECONDS};
    ++lock->sleepers;
    while (!try_take(lock))
        syscall(SYS_futex, &lock->held, FUTEX_WAIT_PRIVATE, 1, &nap, NULL, 0);
    --lock->sleepers;
}

bool lock_take_before(struct lock *lock, int64_t deadline)
{
    while (!lock_try(lock)) {
        if (clock_nanoseconds() > deadline)
            return false;
        sched_yield();
    }
    return true;
}

void lock_wake(struct lock *lock)
{
    syscall(SYS_futex, &lock->held, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
}
