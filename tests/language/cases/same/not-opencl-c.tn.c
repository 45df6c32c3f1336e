/* Valid C that OpenCL C refuses, or reads in another way.
 * launch: items
 * gives: 2 1 0 256 1 3 98 1065353216 6 8 1 4 0 1 7 -2 16 -inf nan 1e19 1099511627776 */
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <tenon/kernel.h>

typedef struct {
    bool is_set;
    long long wide;
    size_t size;
} cell;

static const char word[] = "abc";
static const double half_turn = M_PI;
static const float limits[] = {-INFINITY, NAN};

TN_FN double third(const double *values) { return values[2]; }

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y))
{
    TN_FOR(i, 1) {
        const double fraction = n / 4000.0;
        y[0] = fraction ? 2 : 3;
        y[1] = fraction && half_turn;
        y[2] = !fraction;
        const unsigned char one = n / 1000;
        y[3] = one << 8;
        y[4] = isnan(fraction - NAN) != 0;

        const double own[] = {1, 2, 3};
        y[5] = third(own);
        y[6] = word[one];

        const float unit = one;
        unsigned bits;
        memcpy(&bits, &unit, sizeof bits);
        y[7] = bits;

        register int kept = 6;
        y[8] = kept;
        y[9] = offsetof(cell, wide);
        cell it = {.is_set = fraction, .wide = LLONG_MAX, .size = 4};
        y[10] = it.is_set;
        y[11] = it.size;
        TN_GLOBAL double *nothing = NULL;
        y[12] = nothing != NULL;
        y[13] = (unsigned long long)it.wide * 2 + 2 == 0;
        y[14] = (double){7};
        y[15] = abs(-one) - 3;
        y[16] = sizeof(long long int) + sizeof(long unsigned long);
        y[17] = limits[one - 1];
        y[18] = limits[one];
        y[19] = rint(1e19);
        y[20] = nearbyint(0x1p40F);
    }
}
