/* What every case may use. K begins a kernel. */
#include <tenon/kernel.h>

#define K                                                                                         \
    TN_KERNEL(k, (int64_t n, int64_t m, double a, TN_GLOBAL const double *x, TN_GLOBAL double *y, \
                  TN_GLOBAL const int64_t *key, TN_GLOBAL int64_t *out, TN_RESULT(double) r,      \
                  TN_RESULT(double) q))

typedef struct {
    double u, v;
} pair;

TN_FN double plus(double a, double b)
{
    return a + b;
}

TN_FN pair add_pairs(pair a, pair b)
{
    const pair c = {a.u + b.u, a.v + b.v};
    return c;
}

TN_FN void add_to(double *total, double term)
{
    *total += term;
}

TN_FN void set_to(double *place, double value)
{
    *place = value;
}

/* SIZED begins a kernel's loop over groups of 64, which two braces close. */
#define SIZED                                                                           \
    TN_KERNEL(k, (int64_t n, int64_t m, TN_GLOBAL const double *x, TN_GLOBAL double *y, \
                  TN_GLOBAL int64_t *out))                                              \
    {                                                                                   \
        TN_GROUP_SIZE(64);                                                              \
        TN_GROUPS(g, n) {
