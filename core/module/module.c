/* Creating and destroying a module, and merging the kernels of its units into one sorted table. */
#include "module/module.h"

#include "base/fp_modes.h"
#include "base/handle.h"
#include "base/stack.h"
#include "memory/pool.h"

#include <stdlib.h>
#include <string.h>

void module_destroy(struct module *module)
{
    if (!module)
        return;
    handle_destroy(module->handle);
    /* A fault report reads kernels through their handles while it holds this lock, so none is freed
     * under it. */
    pthread_rwlock_wrlock(&module->physical->streams_lock);
    for (size_t i = 0; i < module->kernel_count; ++i)
        handle_destroy(module->kernels[i].handle);
    pthread_rwlock_unlock(&module->physical->streams_lock);

    for (size_t i = 0; i < module->kernel_count; ++i)
        kernel_release(&module->kernels[i]);
    for (size_t i = 0; i < module->unit_count; ++i) {
        if (module->units[i].loaded)
            CALL_BACKEND(module->physical->backend->image_unload(module->units[i].image));
        requirements_release(&module->units[i].requirements);
        manifest_release(&module->units[i].manifest);
    }
    pthread_mutex_destroy(&module->lock);
    free(module->compiled);
    free(module->state);
    free(module->kernels);
    free(module->units);
    free(module);
}

typedef struct image_request {
    const struct physical *physical;
    struct module_unit *unit;
} image_request;

/* A driver may compile the image as it loads it. */
static tenon_status call_image_load(void *context)
{
    const struct physical *physical = ((image_request *)context)->physical;
    struct module_unit *unit = ((image_request *)context)->unit;
    const plugin_unit *stored = unit->stored;
    return physical->backend->image_load(physical->native, stored->tag, stored->binary,
                                         stored->binary_bytes, &unit->image);
}

static tenon_status load_image(const struct physical *physical, struct module_unit *unit)
{
    return with_compiler_stack(call_image_load, &(image_request){physical, unit});
}

tenon_status module_load_unit(struct module *module, struct module_unit *unit)
{
    tenon_status status = unit->loaded ? TENON_OK : load_image(module->physical, unit);
    if (pool_reclaim_for_retry(module->physical, &status))
        status = load_image(module->physical, unit);
    unit->loaded = status == TENON_OK;
    return status;
}

static tenon_status read_units(struct module *self, const char *tag)
{
    const plugin *build = self->plugin;
    self->units = calloc(build->unit_count + 1, sizeof *self->units);
    if (!self->units)
        return FAIL_NO_MEMORY();
    for (size_t i = 0; i < build->unit_count; ++i) {
        const plugin_unit *stored = &build->units[i];
        if (strcmp(stored->tag, tag) != 0)
            continue;
        struct module_unit *unit = &self->units[self->unit_count++];
        unit->stored = stored;
        tenon_status status =
            manifest_parse(stored->manifest, stored->manifest_bytes, &unit->manifest);
        if (status == TENON_OK)
            status = requirements_parse((span){stored->requirements, stored->requirements_bytes},
                                        &unit->manifest, &unit->requirements);
        if (status == TENON_ERROR_SIGNATURE)
            return TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "%s has a faulty list of kernels: %s",
                              build->path, tenon_last_error());
        TRY(status);
    }
    return TENON_OK;
}

/* By name, and then with an override after the kernel that it replaces. */
static int compare_kernels(const void *left, const void *right)
{
    const struct kernel *a = left;
    const struct kernel *b = right;
    const int order = strcmp(a->signature->name, b->signature->name);
    return order ? order : a->unit->stored->overrides - b->unit->stored->overrides;
}

static bool same_parameters(const signature *a, const signature *b)
{
    const uint32_t count = a->argument_count;
    bool same = count == b->argument_count;
    for (uint32_t i = 0; same && i < count; ++i) {
        const parameter *p = &a->parameters[i];
        const parameter *q = &b->parameters[i];
        same = p->type == q->type && p->layout.kind == q->layout.kind && p->is_const == q->is_const;
    }
    return same;
}

static tenon_status apply_overrides(struct module *self, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        struct kernel *next = &self->kernels[i];
        const struct kernel *last = &self->kernels[i > 0 ? self->kernel_count - 1 : 0];
        if (i > 0 && strcmp(last->signature->name, next->signature->name) == 0) {
            if (compare_kernels(last, next) == 0 ||
                !same_parameters(last->signature, next->signature))
                return TENON_FAIL(TENON_ERROR_BAD_PLUGIN,
                                  "%s has two kernels named \"%s\", and neither replaces the other",
                                  self->info.path, next->signature->name);
            next->requirements = requirements_declared(last->requirements);
            --self->kernel_count;
        }
        self->kernels[self->kernel_count++] = *next;
    }
    return TENON_OK;
}

static tenon_status list_kernels(struct module *self)
{
    size_t count = 0;
    for (size_t i = 0; i < self->unit_count; ++i)
        count += self->units[i].manifest.kernel_count;
    self->kernels = calloc(count + 1, sizeof *self->kernels);
    if (!self->kernels)
        return FAIL_NO_MEMORY();
    struct kernel *next = self->kernels;
    for (struct module_unit *unit = self->units; unit < self->units + self->unit_count; ++unit) {
        for (size_t i = 0; i < unit->manifest.kernel_count; ++i)
            *next++ = (struct kernel){.signature = &unit->manifest.kernels[i],
                                      .module = self,
                                      .unit = unit,
                                      .requirements = unit->requirements.of_kernel[i],
                                      .dynamic_arrays = unit->requirements.first_arrays[i],
                                      .shape = &unit->requirements.variants[i]};
    }
    qsort(self->kernels, count, sizeof *self->kernels, compare_kernels);
    return apply_overrides(self, count);
}

tenon_status module_of_plugin(struct physical *physical, const plugin *build, const char *tag,
                              struct module **module)
{
    struct module *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    self->physical = physical;
    self->plugin = build;
    self->info = (tenon_module_info){build->name, build->path, build->version, build->archs, tag};
    pthread_mutex_init(&self->lock, NULL);

    tenon_status status = read_units(self, tag);
    if (status == TENON_OK)
        status = list_kernels(self);
    if (status == TENON_OK)
        status = handle_create(HANDLE_MODULE, self, &self->handle);
    if (status != TENON_OK) {
        module_destroy(self);
        return status;
    }
    *module = self;
    return TENON_OK;
}
