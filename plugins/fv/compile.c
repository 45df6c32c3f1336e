#include "compile.h"

#include "specialisation.h"

tenon_status compile_specialisation(tenon_device *device, const char *source,
                                    const char *const *defines, tenon_fv *fv)
{
    const tenon_compile_options options = {
        .size_bytes = sizeof options, .name = "fv-system", .defines = defines};
    tenon_module *module;
    TRY(tenon_module_compile(device, source, &options, &module));
    const tenon_status status = specialisation_create(device, module, NULL, fv);
    if (status)
        tenon_module_unload(module);
    else
        ((specialisation *)fv->object)->compiled = module;
    return status;
}
