/* One random generator serves all of a thread's visits, through a helper and past a goto.
 * launch: items */
#include <tenon/kernel.h>

TN_FN uint32_t draw(uint32_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    return *state;
}

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y))
{
    uint32_t seed = 1;
    TN_FOR(i, n) {
        if (y[i] < 0)
            goto next;
        y[i] = draw(&seed); /* here */
    next:;
    }
}
