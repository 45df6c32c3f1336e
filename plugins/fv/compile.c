#include "compile.h"

#include "specialisation.h"

/* clang-format off */
#define HEADERS(each)                                                                         \
    each(advection) each(batched) each(cells) each(euler) each(kernel) each(patchwise)        \
    each(plan) each(reduce) each(scheme) each(settings) each(shallow_water) each(types)
/* clang-format on */

#define EMBED(name)                                                                \
    __asm__(".pushsection .rodata\n"                                               \
            "fv_" #name "_text: .incbin \"" FV_INCLUDE "/tenon/fv/" #name ".h\"\n" \
            ".byte 0\n"                                                            \
            ".popsection");                                                        \
    extern __attribute__((visibility("hidden"))) const char fv_##name##_text[];
#define LIST(name) {"tenon/fv/" #name ".h", fv_##name##_text},

HEADERS(EMBED)

static const tenon_header headers[] = {HEADERS(LIST){NULL, NULL}};

tenon_status compile_specialisation(tenon_device *device, const char *source,
                                    const char *const *defines, tenon_fv *fv)
{
    const tenon_compile_options options = {
        .size_bytes = sizeof options, .name = "fv-system", .defines = defines, .headers = headers};
    tenon_module *module;
    TRY(tenon_module_compile(device, source, &options, &module));
    const tenon_status status = specialisation_create(device, module, NULL, fv);
    if (status)
        tenon_module_unload(module);
    else
        ((specialisation *)fv->object)->compiled = module;
    return status;
}
