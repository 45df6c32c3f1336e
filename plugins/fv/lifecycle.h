/* Creating and destroying specialisations: tenon_fv_create, tenon_fv_compile and tenon_fv_destroy.
 */
#ifndef FV_LIFECYCLE_H
#define FV_LIFECYCLE_H

#include "specialisation.h"

tenon_status specialisation_create(tenon_device *device, tenon_module *module, const char *name,
                                   tenon_fv *fv);
tenon_status specialisation_compile(tenon_device *device, const char *source,
                                    const char *const *defines, tenon_fv *fv);
tenon_status specialisation_destroy(tenon_fv fv);

#endif
