/* Modules and their kernels. A module is a plugin, or a source compiled at run time, as loaded on
 * one device. It has a unit for each of its kernel sources, and the driver is given a unit's image
 * only when one of that unit's kernels is first looked up. */
#ifndef CORE_MODULE_MODULE_H
#define CORE_MODULE_MODULE_H

#include "lang/signature/requirement.h"
#include "lang/signature/type.h"
#include "stream/physical.h"

struct module_unit {
    const plugin_unit *stored;
    manifest manifest;
    requirements requirements;
    bool loaded;
    tenon_backend_image *image;
};

/* Where a result parameter lies among a launch's arguments. */
struct result_slot {
    uint32_t parameter;    /* its index */
    uint32_t offset_bytes; /* in the argument block */
    uint32_t place;        /* the first of its three: the value, the scratch and the receipt */
};

struct kernel {
    const signature *signature;
    struct module *module;
    struct module_unit *unit;
    requirement_range requirements;
    const dynamic_array *dynamic_arrays; /* as many as the signature's `shared_count` */
    const variant_shape *shape;          /* of its variant, if it has a kind */

    /* The rest is set when the kernel is first looked up. */
    uint64_t handle;
    struct physical *physical;
    tenon_backend_kernel *native;
    tenon_kernel_limits limits;
    tenon_kernel_signature layout;
    const type_info **types; /* one for each parameter; `layout` points into the same allocation */
    bool has_restrict;
    bool has_extras;           /* a hidden parameter, or a declared group size */
    uint32_t least_group_size; /* the declared one, or 1 */
    uint32_t argument_count;   /* that a launch gives: the parameters, less the hidden ones */
    uint32_t place_count;
    int64_t variant_from;   /* the least count of a range for which the variant is tried */
    struct kernel *variant; /* see module/variant.h; null if there is none */
    struct kernel *plain;   /* null unless this is a variant */
    _Atomic unsigned logged_verdicts; /* of a variant: a bit for each that the log has had */
    /* Only for a kernel with dynamic shared memory. */
    uint64_t static_shared_bytes, shared_limit_bytes;
    struct result_slot results[TN_MAX_RESULTS];
};

struct module {
    list link; /* in its device's modules */
    uint64_t handle;
    struct physical *physical;
    struct device *device; /* null for the built-in kernels */
    const plugin *plugin;
    struct compiled *compiled; /* the block that holds `plugin`, if it was made at run time */
    tenon_module_info info;
    size_t loads;  /* how many are not yet unloaded; guarded by the device's lock */
    bool required; /* by tenon_module_require, so it stays until the device closes; same lock */
    struct module *earlier_required;

    pthread_mutex_t lock; /* held while a kernel is prepared, or `state` is made */
    void *_Atomic state;  /* for tenon_module_state */
    size_t state_bytes;
    struct module_unit *units;
    struct kernel *kernels; /* sorted by name */
    size_t unit_count, kernel_count;
};

/* Makes a module from the plugin's units for the architecture `tag`. It belongs to no device yet.
 * `build` and `tag` must outlive it. */
tenon_status module_of_plugin(struct physical *physical, const plugin *build, const char *tag,
                              struct module **module);

/* The caller makes sure that none of its kernels is running. Null is allowed. */
void module_destroy(struct module *module);

/* Gives the unit's image to the driver, unless it is loaded. The caller holds the module's lock, or
 * has not yet shared the module. */
tenon_status module_load_unit(struct module *module, struct module_unit *unit);

/* Finds a kernel and makes it ready to launch. */
tenon_status module_kernel(struct module *module, const char *name, struct kernel **kernel);

/* Has the backend find the symbol in the kernel's `layout`, and sets `native` and `limits`. */
tenon_status kernel_find_entry(struct kernel *kernel);

/* Undoes what module_kernel did for the kernel. The caller has made its handle stale. */
void kernel_release(struct kernel *kernel);

/* The handle_describer of kernels. */
uint64_t kernel_describe(text *to, struct physical *physical, uint64_t handle);

/* Appends `"sum" of kernel "total" of "stats"`. The handle may be stale. */
void kernel_describe_parameter(text *to, uint64_t handle, uint32_t index);

#endif
