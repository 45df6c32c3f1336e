#include "ordinary.h"

int which_build(void)
{
    return BUILD;
}
