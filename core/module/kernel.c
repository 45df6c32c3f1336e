/* Finding a kernel in a module, and making it ready to launch. */
#include "base/fp_modes.h"
#include "base/handle.h"
#include "base/stack.h"
#include "base/suggest.h"
#include "base/text.h"
#include "memory/pool.h"
#include "module/shared.h"
#include "module/variant.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KERNELS_LISTED = 12
};

/* For a kernel that this device's image lacks: the tag of another of the plugin's images that has
 * it, or null. */
static const char *find_in_other_image(const plugin *build, const char *name)
{
    const char *tag = NULL;
    text line = {0};
    text_add(&line, "kernel %s (", name);
    for (size_t i = 0; i < build->unit_count && !tag && !line.failed; ++i)
        tag = strstr(build->units[i].manifest, line.data) ? build->units[i].tag : NULL;
    text_release(&line);
    return tag;
}

/* Adds to the message the kernel that `name` may be a misspelling of, or else a list of them. */
static void add_alternatives(const struct module *module, const char *name)
{
    suggestion near = {.typed = name};
    for (size_t i = 0; i < module->kernel_count; ++i)
        suggestion_offer(&near, module->kernels[i].signature->name);
    if (near.best) {
        tenon_error_set("%sdid you mean \"%s\"?", tenon_last_error(), near.best);
        return;
    }
    tenon_error_set("%sit has%s", tenon_last_error(), module->kernel_count ? "" : " none");
    for (size_t i = 0; i < module->kernel_count && i <= KERNELS_LISTED; ++i)
        tenon_error_set("%s%s %s", tenon_last_error(), i ? "," : "",
                        i < KERNELS_LISTED ? module->kernels[i].signature->name : "and more");
}

static tenon_status refuse_missing(const struct module *module, const char *name)
{
    const tenon_device_info *device = &module->physical->selected.info;
    const char *lack = device->has_fp64 ? "" : ", which has no fp64";
    const char *elsewhere = find_in_other_image(module->plugin, name);
    if (elsewhere)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "kernel \"%s\" of \"%s\" is not built for %s (%s)%s: it is in the %s "
                          "image, and the %s image is in use",
                          name, module->info.name, device->id, device->name, lack, elsewhere,
                          module->info.arch);

    tenon_error_set("\"%s\" (%s) has no kernel \"%s\" on %s%s\n", module->info.name,
                    module->info.path, name, device->id, lack);
    add_alternatives(module, name);
    return TENON_ERROR_NOT_FOUND;
}

static tenon_status check_precision(const struct kernel *self)
{
    const tenon_device_info *device = &self->physical->selected.info;
    for (uint32_t i = 0; i < self->signature->parameter_count && !device->has_fp64; ++i) {
        const parameter *each = &self->signature->parameters[i];
        if (each->type == TENON_F64 || each->type == TENON_C128)
            return TENON_FAIL(TENON_ERROR_UNSUPPORTED, "it takes \"%s\", and %s has no fp64",
                              each->declaration, device->name);
    }
    return TENON_OK;
}

/* Derives `types` and `layout` from the signature, in a single allocation. */
static tenon_status make_layout(struct kernel *self)
{
    const signature *declared = self->signature;
    const size_t count = declared->parameter_count;
    const size_t symbol_bytes = sizeof ENTRY_PREFIX + strlen(declared->name);
    self->types = malloc(count * (sizeof(type_info *) + sizeof(tenon_parameter)) + symbol_bytes);
    if (!self->types)
        return FAIL_NO_MEMORY();
    tenon_parameter *layouts = (tenon_parameter *)(self->types + count);
    char *symbol = (char *)(layouts + count);
    snprintf(symbol, symbol_bytes, ENTRY_PREFIX "%s", declared->name);
    struct result_slot *next_result = self->results;
    for (uint32_t i = 0; i < count; ++i) {
        self->types[i] = type_find(declared->parameters[i].type);
        layouts[i] = declared->parameters[i].layout;
        self->has_restrict |= declared->parameters[i].is_restrict;
        if (layouts[i].kind == TENON_PARAMETER_RESULT)
            *next_result++ = (struct result_slot){i, layouts[i].offset_bytes, self->place_count};
        self->place_count += layouts[i].kind == TENON_PARAMETER_RESULT
                                 ? 3
                                 : layouts[i].kind == TENON_PARAMETER_POINTER;
    }
    self->argument_count = declared->argument_count;
    self->has_extras = count > declared->argument_count || declared->group_size > 0;
    self->least_group_size = declared->group_size > 0 ? declared->group_size : 1;
    self->layout = (tenon_kernel_signature){.size_bytes = sizeof self->layout,
                                            .block_bytes = declared->block_bytes,
                                            .parameter_count = declared->parameter_count,
                                            .result_count = declared->result_count,
                                            .parameters = layouts,
                                            .symbol = symbol,
                                            .group_size = declared->group_size,
                                            .has_dynamic_shared = declared->shared_count > 0};
    return TENON_OK;
}

static tenon_status check_limits(const tenon_kernel_limits *limits)
{
    if (limits->best_group_size >= 1 && limits->best_group_size <= limits->max_group_size &&
        limits->max_group_size <= limits->max_threads && limits->max_groups >= 1 &&
        limits->resident_groups >= 1)
        return TENON_OK;
    return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "the backend gave limits that no launch can meet");
}

/* A driver that loads lazily compiles the kernel here. */
static tenon_status call_kernel_find(void *context)
{
    struct kernel *self = context;
    return self->physical->backend->kernel_find(self->unit->image, &self->layout, &self->limits,
                                                &self->native);
}

tenon_status kernel_find_entry(struct kernel *kernel)
{
    kernel->limits = (tenon_kernel_limits){sizeof kernel->limits, 1, 1, 1, 1, 1};
    TRY(with_compiler_stack(call_kernel_find, kernel));
    tenon_status status = check_limits(&kernel->limits);
    if (status == TENON_OK)
        status = shared_prepare(kernel);
    if (status != TENON_OK)
        CALL_BACKEND(kernel->physical->backend->kernel_release(kernel->native));
    return status;
}

static tenon_status check_group_size(const struct kernel *self)
{
    if (self->signature->group_size <= self->limits.max_group_size)
        return TENON_OK;
    return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                      "it declares groups of %u items, and %s can run it in groups of at most %u",
                      self->signature->group_size, self->physical->selected.info.name,
                      self->limits.max_group_size);
}

static void release_entries(struct kernel *self)
{
    variant_release(self->variant);
    self->variant = NULL;
    CALL_BACKEND(self->physical->backend->kernel_release(self->native));
}

static tenon_status prepare(struct kernel *self)
{
    struct module_unit *unit = self->unit;
    self->physical = self->module->physical;
    TRY(check_precision(self));
    TRY(shared_find_limit(self));
    TRY(module_load_unit(self->module, unit));
    if (!self->types)
        TRY(make_layout(self));

    TRY(kernel_find_entry(self));
    tenon_status status = check_group_size(self);
    if (status == TENON_OK)
        status = shared_check_constant(self);
    if (status == TENON_OK)
        status = variant_prepare(self);
    if (status == TENON_OK)
        status = handle_create(HANDLE_KERNEL, self, &self->handle);
    if (status != TENON_OK)
        release_entries(self);
    else if (self->variant)
        self->variant->handle = self->handle;
    return status;
}

void kernel_release(struct kernel *kernel)
{
    if (kernel->handle)
        release_entries(kernel);
    free(kernel->types);
}

static int compare_name(const void *name, const void *kernel)
{
    return strcmp(name, ((const struct kernel *)kernel)->signature->name);
}

tenon_status module_kernel(struct module *module, const char *name, struct kernel **kernel)
{
    struct kernel *self =
        bsearch(name, module->kernels, module->kernel_count, sizeof *self, compare_name);
    if (!self)
        return refuse_missing(module, name);
    pthread_mutex_lock(&module->lock);
    tenon_status status = self->handle ? TENON_OK : prepare(self);
    /* A driver may put off loading a kernel's code until the kernel is looked up. */
    if (pool_reclaim_for_retry(module->physical, &status))
        status = prepare(self);
    pthread_mutex_unlock(&module->lock);
    if (status != TENON_OK)
        return TENON_FAIL(status, "cannot load kernel \"%s\" of %s on %s: %s", name,
                          module->info.path, physical_id(module->physical), tenon_last_error());
    *kernel = self;
    return TENON_OK;
}

tenon_status tenon_kernel_get(tenon_module *module, const char *name, tenon_kernel **kernel)
{
    REQUIRE(kernel);
    *kernel = NULL;
    REQUIRE(name);
    RESOLVE(module, owner, HANDLE_MODULE, module);
    struct kernel *self = NULL;
    TRY(module_kernel(owner, name, &self));
    *kernel = handle_pointer(self->handle);
    return TENON_OK;
}

uint64_t kernel_describe(text *to, struct physical *physical, uint64_t handle)
{
    (void)physical;
    const struct kernel *self = handle_find(handle, HANDLE_KERNEL);
    if (self)
        text_add(to, "\n  kernel \"%s\" of \"%s\"", self->signature->name, self->module->info.name);
    return 1;
}

void kernel_describe_parameter(text *to, uint64_t handle, uint32_t index)
{
    const struct kernel *self = handle_find(handle, HANDLE_KERNEL);
    if (self)
        text_add(to, "\"%s\" of kernel \"%s\" of \"%s\"", self->signature->parameters[index].name,
                 self->signature->name, self->module->info.name);
    else
        text_add(to, "a result");
}
