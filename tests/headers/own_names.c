/* An application that has its own meanings for names which kernel.h uses, or which <math.h> has. */
#ifdef OWN_BEFORE
#define TN_FN static
#define TN_GLOBAL const
#define TN_LOCAL const
#define TN_CONSTANT const
#define TN_RESTRICT
#define TN_HAS_FP64 0
#endif
#ifdef OWN_ARITHMETIC
#define tn_max(a, b) ((a) > (b) ? (a) : (b))
#endif
#define B 2
#define NAN 3
static const int x = 1, z = 1;

#include <tenon/kernel.h>

#ifdef OWN_AFTER
#define TN_FN static inline
#define TN_GLOBAL
#define TN_HAS_FP64 1
#endif
#if defined(OWN_BEFORE) && TN_HAS_FP64
#error "the application's macro was replaced"
#endif

static const int y1 = 4, gamma = 5;

TN_FN int total(TN_GLOBAL int *TN_RESTRICT first)
{
    return tn_max(*first, x) + z + B + NAN + y1 + gamma;
}

int main(void)
{
    int first = 6;
    return total(&first) != 21;
}
