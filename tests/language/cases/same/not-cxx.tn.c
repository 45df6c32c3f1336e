/* Valid C that C++ refuses, or reads in another way.
 * launch: items
 * gives: 4 4 4 4 7 2 3 -1 21 305 6 1 9 12 5 1 4 120354 170044 512 3 0 */
#include <stdalign.h>
#include <stdbool.h>
#include <tenon/kernel.h>

enum colour { RED, GREEN, BLUE };

struct outer {
    struct inner {
        int a, b;
    } first;
    enum { LOW = 5, HIGH } level;
    union {
        int whole;
        unsigned char bytes[4];
    };
};

/* A tag and an ordinary name do not clash. */
struct count {
    int value;
};
typedef double count;

_Static_assert(sizeof(struct inner) == 8, "two ints");

TN_FN int second(int values[static 2]) { return values[1]; }
TN_FN int total(struct inner it) { return 10 * it.a + it.b; }
TN_FN enum colour after(enum colour it) { return it + 1; }

/* No kernel calls it, and it must still compile. */
TN_FN bool toggle(void *flag)
{
    bool *it = flag;
    return --*it;
}

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y))
{
    TN_FOR(i, 1) {
        auto const char letter = 'a';
        y[0] = sizeof 'a';
        y[1] = sizeof(n > 0);
        y[2] = sizeof(n ? letter : letter);
        y[3] = sizeof true;

        int pair[2] = {n / 500.0, 7.9};
        y[4] = second(pair);
        void *any = pair;
        int *again = any;
        y[5] = *again;

        enum colour shade = 1;
        ++shade;
        y[6] = after(shade);
        y[7] = RED - 1;

        y[8] = total((struct inner){.b = 1, .a = 2});
        const struct outer nested = {.whole = 300, .level = LOW, .first.b = 1};
        y[9] = nested.whole + nested.level;
        y[10] = HIGH;

        bool seen = false;
        seen++;
        seen++;
        y[11] = seen;

        if (n > 0)
            goto later;
        const int skipped = 1;
        y[12] = skipped;
    later:
        y[12] += 9;

        const struct count few = {3};
        const count many = 4;
        y[13] = few.value * many;

        switch (n) {
        case 0:;
            int unused = 1;
            y[14] = unused;
            break;
        default:
            y[14] = 5;
        }

        alignas(16) const int aligned = 1;
        y[15] = aligned;

        static const struct inner sparse[] = {[3].b = 4, [1] = {1, 2}, {.b = 3}, [3].a = 5};
        static const int overridden[6] = {1, 2, [4] = 5, -6, [1] = 7};
        y[16] = sizeof sparse / sizeof *sparse;
        y[17] = 1e6 * total(sparse[0]) + 1e4 * total(sparse[1]) + 100 * total(sparse[2]) +
                total(sparse[3]);
        for (int j = 0; j < 6; ++j)
            y[18] = 10 * y[18] + overridden[j];
        const struct outer other = {.bytes[1] = 2};
        y[19] = other.whole + other.first.a;
        y[20] = seen-- + 2 * (int)sizeof(--seen);
        y[21] = seen;
    }
}
