/* An item reads its own earlier writes with no barrier, whatever shape each of the loops is given.
 * The boxes fall short of their bounds. Each element of y counts the right reads of one pair.
 * launch: groups 1 256
 * gives: 80 80 80 80 60 32 32 */
#include <tenon/kernel.h>

TN_FN void tally(TN_LOCAL int32_t *right, bool is_right)
{
    tn_atomic_add(right, (int32_t)is_right);
}

TN_FN void compare(TN_LOCAL int32_t *right, TN_LOCAL const int32_t *box, int64_t width)
{
    TN_ITEMS_2D(i, j, width, 16) tally(right, box[i + width * j] == 1000 + i + 16 * j);
}

/* Gives `value`, late enough for another thread to overtake this one. */
TN_FN int32_t slowly(TN_GLOBAL const double *y, int64_t value)
{
    for (int k = 0; k < 50; ++k)
        value += (int64_t)y[100 + 16 * k + value % 16];
    return (int32_t)value;
}

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y))
{
    TN_GROUP_SIZE(256);
    TN_SHARED int32_t right[7], a[80], b[80], c[80], d[80], e[60], f[32], g[32];
    TN_GROUPS(group, 1) {
        const int64_t width = tn_min(16, n / 200), height = tn_min(4, n / 300);
        TN_ITEMS(i, 7) right[i] = 0;
        tn_barrier();

        TN_ITEMS_2D(i, j, width, 16) a[i + width * j] = slowly(y, 1000 + i + 16 * j);
        compare(right, a, width);

        TN_ITEMS_2D(i, j, width, 16) b[i + width * j] = slowly(y, 2000 + i + width * j);
        TN_ITEMS(p, width * 16) tally(right + 1, b[p] == 2000 + p);

        TN_PER_ITEM int32_t kept;
        TN_ITEMS_2D(i, j, width, 16) c[i + width * j] = kept = slowly(y, 3000 + i + width * j);
        TN_ITEMS(p, width * 16) tally(right + 2, c[p] == 3000 + p);

        TN_ITEMS(p, width * 16) d[p] = slowly(y, 3000 + p);
        if (n > 0)
            TN_ITEMS_2D(i, j, width, 16) tally(right + 3, d[i + width * j] == kept);

        TN_ITEMS_3D(i, j, l, 5, height, 4) e[i + 5 * (j + 3 * l)] = slowly(y, i + 5 * (j + 3 * l));
        TN_ITEMS(p, height * 20) tally(right + 4, e[p] == p);

        TN_ITEMS(r, 32) f[r] = slowly(y, 6000 + r);
        TN_ITEMS(r, 32) {
            int32_t sum = 0;
            TN_LANES(l, 8, 8) sum += f[r];
            const int32_t late = r < 4 ? 7000 + (int32_t)r : slowly(y, 7000 + r);
            tally(right + 5, sum == 8 * (6000 + r));
            g[r] = late;
        }
        TN_ITEMS(r, 32) tally(right + 6, g[r] == 7000 + r);

        tn_barrier();
        TN_ITEMS(i, 7) y[i] = right[i];
    }
}
