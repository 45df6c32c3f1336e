/* The plugin's kernels, for each of vec's types. */
/* A variant would be the same code, since the kernels declare their group size. */
#define TN_NO_VARIANTS

#include "packed.h"

#define BODY "../../sparse/kernels/typed.h"
#include "../../vec/kernels/each_type.h"
