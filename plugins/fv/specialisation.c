#include "specialisation.h"

tenon_status specialisation_find(tenon_fv fv, specialisation **self)
{
    *self = fv.object;
    if (!*self)
        return REFUSE("the specialisation is null");
    if ((*self)->generation != fv.generation)
        return TENON_FAIL(TENON_ERROR_STALE_HANDLE, "the specialisation was destroyed");
    return TENON_OK;
}

const tenon_fv_info *specialisation_describe(tenon_fv fv)
{
    specialisation *self;
    return specialisation_find(fv, &self) ? NULL : &self->info;
}
