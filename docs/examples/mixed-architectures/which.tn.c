#include <tenon/kernel.h>

#ifndef BUILD
#define BUILD 1
#endif

TN_KERNEL(which, (TN_GLOBAL int32_t * build))
{
    TN_FOR(i, 1)
        build[i] = BUILD;
}
