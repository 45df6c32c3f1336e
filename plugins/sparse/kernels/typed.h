/* All that is read once for each type. */
#include "../../vec/kernels/scalars.h"

#include "rows.h"

#include "diagonal.h"
#include "product.h"
