/* Built without fp64, and with no guard round its doubles. */
#include <tenon/kernel.h>

TN_STRUCT(mass, (double kilograms;));

TN_FN float precisely_halved(float x)
{
    return (float)((double)x / 2);
}

TN_KERNEL(in_float, (TN_GLOBAL float *x))
{
    TN_FOR(i, 1)
        x[i] /= 2;
}

TN_KERNEL(in_helper, (TN_GLOBAL float *x))
{
    TN_FOR(i, 1)
        x[i] = precisely_halved(x[i]);
}

TN_KERNEL(in_struct, (TN_GLOBAL mass * x))
{
    TN_FOR(i, 1)
        x[i].kilograms /= 2;
}

TN_KERNEL(in_complex, (TN_GLOBAL tn_c128 * x))
{
    TN_FOR(i, 1)
        x[i] = tn_conj(x[i]);
}
