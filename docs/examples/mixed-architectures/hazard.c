/* Linked against both ordinary libraries, once in each order. Neither link gives a warning. */
#include "ordinary.h"

#include <stdio.h>

int main(void)
{
    const int build = which_build();
    if (build == 0) {
        fputs("the kernel did not run\n", stderr);
        return 1;
    }
    printf("build %d ran\n", build);
    return 0;
}
