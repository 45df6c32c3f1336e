#include "lifecycle.h"

#include "pipeline.h"
#include "task_graphs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_LIMIT = 200,
    /* A flag beside the TENON_FV_ terms, for the kernel that copies auxiliary variables. */
    HAS_AUXILIARIES = 1 << 30
};

static const struct {
    const char *name;
    uint32_t needs;
} kernels[KERNEL_COUNT] = {
    [KERNEL_COPY] = {"copy", HAS_AUXILIARIES},
    [KERNEL_EIGENVALUES] = {"eigenvalues", 0},
    [KERNEL_FLUXES] = {"fluxes", TENON_FV_FLUX},
    [KERNEL_PRODUCTS] = {"products", TENON_FV_PRODUCT},
    [KERNEL_SOURCES] = {"sources", TENON_FV_SOURCE},
    [KERNEL_REDUCE] = {"reduce", TENON_FV_SPEEDS},
    [KERNEL_UPDATE] = {"update_soa_soa", 0},
    [KERNEL_UPDATE + 1] = {"update_aos_soa", 0},
    [KERNEL_UPDATE + 2] = {"update_soa_aos", 0},
    [KERNEL_UPDATE + 3] = {"update_aos_aos", 0},
    [KERNEL_PATCHWISE] = {"patchwise_soa", 0},
    [KERNEL_PATCHWISE + 1] = {"patchwise_aos", 0},
};

/* A destroyed specialisation's memory is reused and never freed, so that a stale handle can always
 * be compared with its generation. */
static idle_cache destroyed = IDLE_CACHE_EMPTY;

static tenon_status find_kernel(tenon_module *module, const char *name, const char *step,
                                tenon_kernel **kernel)
{
    char full[NAME_LIMIT + 32];
    snprintf(full, sizeof full, "%s_%s", name, step);
    return tenon_kernel_get(module, full, kernel);
}

/* Runs the kernel that reports the specialisation's compile-time settings. It gets a new stream,
 * since the device's own may be busy or recording. */
static tenon_status run_description(tenon_device *device, tenon_kernel *describe, int32_t *words)
{
    tenon_stream *stream;
    tenon_buffer buffer;
    TRY(tenon_stream_create(device, &stream));
    tenon_status status = tenon_alloc_filled(stream, "fv description", TENON_I32, TENON_FV_WORDS_,
                                             TENON_ARG(0), &buffer);
    if (!status)
        status = TENON_LAUNCH(stream, describe, tenon_items(1), buffer);
    if (!status)
        status = tenon_download(stream, words, buffer, TENON_FV_WORDS_ * sizeof *words);
    tenon_failure first = tenon_failure_begin(status);
    tenon_failure_keep(&first, tenon_free(stream, buffer));
    tenon_failure_keep(&first, tenon_stream_destroy(stream));
    return tenon_failure_end(&first);
}

static tenon_status query_description(tenon_device *device, tenon_module *module, const char *name,
                                      int32_t *words)
{
    tenon_kernel *describe;
    const tenon_status status = find_kernel(module, name, "describe", &describe);
    if (status == TENON_ERROR_NOT_FOUND) {
        const tenon_device_info *info = tenon_device_describe(device);
        return TENON_FAIL(
            status, "\"%s\" holds no fv specialisation named \"%s\" (its TN_FV_NAME)%s\n  %s",
            tenon_module_describe(module)->name, name,
            info->has_fp64 ? "" : "; one in double cannot run on this device", tenon_last_error());
    }
    TRY(status);
    TRY(run_description(device, describe, words));
    if (words[TENON_FV_WORD_PROTOCOL_] != TENON_FV_PROTOCOL_)
        return TENON_FAIL(TENON_ERROR_VERSION,
                          "specialisation \"%s\" was built from version %d of tenon/fv/kernel.h, "
                          "and the fv plugin from version %d; rebuild it",
                          name, words[TENON_FV_WORD_PROTOCOL_], TENON_FV_PROTOCOL_);
    return TENON_OK;
}

static int64_t count_cells(const tenon_fv_info *info, int64_t halo)
{
    const int64_t edge = info->cells + 2 * halo;
    return edge * edge * (info->dimensions == 3 ? edge : 1);
}

static void read_description(specialisation *self, const int32_t *words)
{
    const bool in_double = words[TENON_FV_WORD_BITS_] == 64;
    tenon_fv_info *info = &self->info;
    *info = (tenon_fv_info){
        .dimensions = words[TENON_FV_WORD_DIMENSIONS_],
        .cells = words[TENON_FV_WORD_CELLS_],
        .halo = words[TENON_FV_WORD_HALO_],
        .unknowns = words[TENON_FV_WORD_UNKNOWNS_],
        .auxiliaries = words[TENON_FV_WORD_AUXILIARIES_],
        .terms = (uint32_t)words[TENON_FV_WORD_TERMS_],
        .real_type = in_double ? TENON_F64 : TENON_F32,
        .patch_type = in_double ? TENON_STRUCT(tenon_fv_patch) : TENON_STRUCT(tenon_fv_patch_f32),
        .default_realisation =
            words[TENON_FV_WORD_FUSED_IS_FASTEST_] ? TENON_FV_PATCHWISE : TENON_FV_BATCHED,
    };
    self->interior_cells = count_cells(info, 0);
    self->strip_cells = self->interior_cells / info->cells * (info->cells + 2);
    self->patch_items = words[TENON_FV_WORD_PATCH_ITEMS_];
    self->reduce_items = words[TENON_FV_WORD_REDUCE_ITEMS_];
    info->input_values = count_cells(info, info->halo) * (info->unknowns + info->auxiliaries);
    info->output_values = self->interior_cells * (info->unknowns + info->auxiliaries);
}

static tenon_status find_kernels(specialisation *self, tenon_module *module, const char *name)
{
    const uint32_t has = self->info.terms | (self->info.auxiliaries > 0 ? HAS_AUXILIARIES : 0);
    for (int k = 0; k < KERNEL_COUNT; ++k) {
        self->kernels[k] = NULL;
        if ((has & kernels[k].needs) == kernels[k].needs)
            TRY(find_kernel(module, name, kernels[k].name, &self->kernels[k]));
    }
    return TENON_OK;
}

static specialisation *reuse_or_allocate(void)
{
    specialisation *self = idle_cache_take(&destroyed, NULL, NULL);
    if (self)
        return self;
    self = malloc(sizeof *self);
    if (self)
        *self = (specialisation){.task_graphs = IDLE_CACHE_EMPTY, .pipelines = IDLE_CACHE_EMPTY};
    return self;
}

tenon_status specialisation_create(tenon_device *device, tenon_module *module, const char *name,
                                   tenon_fv *fv)
{
    int32_t words[TENON_FV_WORDS_];
    name = name ? name : "fv";
    if (strlen(name) > NAME_LIMIT)
        return REFUSE("a specialisation's name has at most %d characters", NAME_LIMIT);
    TRY(query_description(device, module, name, words));

    specialisation *self = reuse_or_allocate();
    if (!self)
        return NO_MEMORY_FOR("a specialisation");
    self->device = device;
    self->compiled = NULL;
    read_description(self, words);
    const tenon_status status = find_kernels(self, module, name);
    if (status) {
        idle_cache_put(&destroyed, &self->link, 0);
        return status;
    }
    fv->object = self;
    fv->generation = self->generation;
    return TENON_OK;
}

tenon_status specialisation_compile(tenon_device *device, const char *source,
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

tenon_status specialisation_destroy(tenon_fv fv)
{
    specialisation *self;
    TRY(specialisation_find(fv, &self));
    ++self->generation;

    /* A device that closed took its graphs, streams and modules with it. */
    const bool closed = !tenon_device_describe(self->device);
    tenon_failure first = tenon_failure_begin(task_graphs_release(self));
    tenon_failure_keep(&first, pipelines_release(self));
    tenon_failure_keep(&first, tenon_module_unload(self->compiled));
    idle_cache_put(&destroyed, &self->link, 0);
    const tenon_status status = tenon_failure_end(&first);
    return closed ? TENON_OK : status;
}
