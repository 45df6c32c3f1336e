/* The smaller standard headers, tables of pointers, plain functions, and jumps past declarations.
 * launch: items
 * gives: 21 17 1127 122.81 1019.5 1023 99 7 12 4 */
#include <assert.h>
#include <iso646.h>
#include <stdalign.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <tenon/kernel.h>
#include <tgmath.h>

struct outer {
    struct inner {
        int a;
    } in;
    enum kind {
        FIRST,
        SECOND
    } which;
};
typedef struct link *link;
struct link {
    int v;
};
enum {
    PATH_MAX = 3,
    EOF = 7
};
static_assert(sizeof(long long) == 8, "as on the host");

static TN_CONSTANT const char *const names[] = {"a", "bc"};
static const double row0[] = {1, 2}, row1[] = {3, 4};
static TN_CONSTANT const double *const rows[] = {row0, row1};
static const char digits[3] = "abc";
static const int zeros[3];
const double gravity = 9.81;

inline int same(int x)
{
    return x;
}

TN_FN double first(TN_CONSTANT const double *p)
{
    return *p;
}

TN_FN int second(const int a[static 2])
{
    return a[1];
}

TN_FN double y1(double x)
{
    return x + 100;
}

#define MAGNITUDE(x) _Generic((x), float : fabsf, long double : fabsl, default : abs)(x)

TN_KERNEL(k, (int64_t n, TN_GLOBAL double *y))
{
    TN_FOR(i, 1) {
        register int linux = 1, threadIdx = 2, get_local_id = 3;
        struct outer o = {.which = n % 3, .in.a = 4};
        struct link l = {5};
        link p = &l;
        alignas(16) float half[2] = {0.5F};
        const int two[2] = {1, 7};
        const double one = 1;
        uint64_t bits;
        memcpy(&bits, &one, sizeof one);
        memcpy(y + 20, &one, sizeof one);
        y[0] = offsetof(struct outer, which) + alignof(double) + sizeof 'a' + sizeof(n < 1) + 1;
        y[1] = linux + threadIdx + get_local_id + o.which + o.in.a + p->v + (half[0] ? 1 : 2);
        y[2] = (double)(bits >> 52) + names[1][1] + (n and not zeros[1]) + 4;
        y[3] = first(rows[1]) + first(&gravity) + same(2) + second(two) + y1(1);
        y[4] = MAGNITUDE(-half[0]) + MAGNITUDE(-n) + _Generic(llabs(-9), long long : 9, default : 0) + PATH_MAX + EOF;
        y[5] = (double)(*(TN_GLOBAL const uint64_t *)&y[20] >> 52);
        y[6] = digits[2];
        if (n < 0)
            goto later;
        const int passed = 3, more = passed + 4;
        const int *const pointer = &more;
    later:
        y[7] = n < 0 ? 0 : *pointer;
        switch (n) {
        case 0:;
            int shared = 1;
            y[8] = shared;
            __attribute__((fallthrough));
        case 1:
            break;
        default:
            shared = 12;
            y[8] = shared;
        }
        for (int j = 0; j < 1; ++j) {
            const int j = 4;
            y[9] = j;
        }
    }
}
