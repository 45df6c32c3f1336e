/* Modules and their kernels. A unit's image is loaded when the first of its kernels is wanted. */
#ifndef CORE_MODULE_MODULE_H
#define CORE_MODULE_MODULE_H

#include "lang/signature/manifest.h"
#include "lang/signature/type.h"
#include "stream/physical.h"

struct module_unit {
    const plugin_unit *stored;
    manifest manifest;
    bool loaded;
    tenon_backend_image *image;
};

struct kernel {
    const signature *signature;
    struct module *module;
    struct module_unit *unit;

    /* Set when it is first asked for. */
    uint64_t handle;
    struct physical *physical;
    tenon_backend_kernel *native;
    tenon_kernel_limits limits;
    tenon_kernel_signature layout;
    const type_info **types; /* of the parameters; the block also holds what `layout` points to */
    bool has_restrict;
};

struct module {
    list link; /* in its device's modules */
    uint64_t handle;
    struct physical *physical;
    struct device *device; /* null for the built-in kernels */
    const plugin *plugin;
    struct compiled *compiled; /* the block that holds `plugin`, if it was made at run time */
    tenon_module_info info;
    size_t loads;  /* under the device's lock */
    bool required; /* likewise; holds it until the device closes */
    struct module *earlier_required;

    pthread_mutex_t lock;
    void *_Atomic state;
    size_t state_bytes;
    struct module_unit *units;
    struct kernel *kernels; /* sorted by name */
    size_t unit_count, kernel_count;
};

/* A module of the plugin's image for `tag`, which belongs to no device yet. It borrows both. */
tenon_status module_of_plugin(struct physical *physical, const plugin *build, const char *tag,
                              struct module **module);

/* None of its kernels is running. Null is allowed. */
void module_destroy(struct module *module);

/* Loads the unit's image, unless it is loaded. The caller has the module to itself, or its lock. */
tenon_status module_load_unit(struct module *module, struct module_unit *unit);

/* Finds a kernel and makes it ready to launch. */
tenon_status module_kernel(struct module *module, const char *name, struct kernel **kernel);

/* Undoes what module_kernel did for it. Its handle is already stale. */
void kernel_release(struct kernel *kernel);

/* The handle_describer of kernels. */
uint64_t kernel_describe(text *to, struct physical *physical, uint64_t handle);

#endif
