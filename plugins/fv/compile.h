/* Specialising at run time. */
#ifndef FV_COMPILE_H
#define FV_COMPILE_H

#include <tenon/fv.h>

/* tenon_fv_compile. */
tenon_status compile_specialisation(tenon_device *device, const char *source,
                                    const char *const *defines, tenon_fv *fv);

#endif
