#include "loader/selection/backend.h"

#include "base/fp_modes.h"
#include "base/stack.h"
#include "loader/selection/refusal.h"

#include <stdio.h>
#include <string.h>

static bool is_better_enumerator(const identity *a, const identity *b)
{
    const int order = strverscmp(a->version, b->version);
    return order ? order > 0 : strcmp(a->symbol, b->symbol) < 0;
}

static tenon_status map_build(candidate *build)
{
    const tenon_status status = candidate_map(build);
    return build->fault && !build->pinned ? refuse_backend_file(build) : status;
}

tenon_status backend_begin(backend_builds *backend, catalog *all, const char *name)
{
    TRY(builds_gather(&backend->group, all, BACKEND_PLUGIN_NAME, name));
    bool is_installed = false;
    backend->enumerator = NULL;
    BUILDS_EACH(it, &backend->group) {
        is_installed = true;
        if (!builds_considers(it))
            continue;
        if (it->fault)
            return refuse_backend_file(it);
        if (!backend->enumerator ||
            is_better_enumerator(&it->identity, &backend->enumerator->identity))
            backend->enumerator = it;
    }
    if (!backend->enumerator)
        return is_installed ? refuse_mismatch(&backend->group, NULL)
                            : refuse_unknown_backend(all, name);
    TRY(map_build(backend->enumerator));
    backend->table = &backend->enumerator->loaded->backend;
    tenon_log("%s lists the devices of %s", backend->enumerator->shown, name);
    return TENON_OK;
}

/* The arguments of the slots that list devices, which may start the driver. */
typedef struct query {
    const tenon_backend *table;
    uint32_t *count;
    uint32_t index;
    tenon_device_info *info;
} query;

static tenon_status call_device_count(void *context)
{
    const query *asked = context;
    return asked->table->device_count(asked->count);
}

static tenon_status call_device_describe(void *context)
{
    const query *asked = context;
    return asked->table->device_describe(asked->index, sizeof *asked->info, asked->info);
}

tenon_status backend_count(const tenon_backend *table, uint32_t *count)
{
    *count = 0;
    TRY(with_compiler_stack(call_device_count, &(query){table, .count = count}));
    return *count > 0 ? TENON_OK : TENON_FAIL(TENON_ERROR_NO_DEVICE, "its driver has no device");
}

tenon_status backend_describe(const tenon_backend *table, const char *name, uint32_t index,
                              tenon_device_info *info)
{
    *info = (tenon_device_info){0};
    const tenon_status status =
        with_compiler_stack(call_device_describe, &(query){table, .index = index, .info = info});
    /* TENON_ERROR_NO_DEVICE would make the selector try its next choice. A device that was counted
     * is present, so its failure is reported instead. */
    if (status != TENON_OK)
        return TENON_FAIL(status == TENON_ERROR_NO_DEVICE ? TENON_ERROR_DRIVER : status,
                          "cannot describe %s:%u: %s", name, index, tenon_last_error());
    snprintf(info->id, sizeof info->id, "%s:%u", name, index);
    snprintf(info->backend, sizeof info->backend, "%s", name);
    info->name[sizeof info->name - 1] = info->arch[sizeof info->arch - 1] = '\0';
    info->index = index;
    return TENON_OK;
}

const tenon_shared_extension *backend_find_shared(const tenon_backend *table)
{
    const tenon_shared_extension *found =
        table->extension ? (const tenon_shared_extension *)table->extension(TENON_SHARED_EXTENSION,
                                                                            TENON_SHARED_MAJOR)
                         : NULL;
    return found && found->header.major == TENON_SHARED_MAJOR &&
                   TENON_HAS(tenon_shared_extension, found, kernel_prepare) &&
                   found->device_limit && found->kernel_prepare
               ? found
               : NULL;
}

tenon_status backend_shared_limit(const selected_device *device, uint64_t *bytes)
{
    const tenon_shared_extension *shared = backend_find_shared(device->backend);
    *bytes = 0;
    if (!shared)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "the %s backend has no shared memory that is sized at the launch",
                          device->info.backend);
    return CALL_BACKEND(shared->device_limit(device->info.index, bytes));
}

/* For a chosen build other than the enumerator. Starts its driver, and checks that it has the same
 * device at this index. */
static tenon_status confirm_same_device(const backend_builds *backend, const candidate *chosen,
                                        const tenon_device_info *listed, tenon_device_info *info)
{
    const tenon_backend *table = &chosen->loaded->backend;
    uint32_t count;
    const tenon_status status = backend_count(table, &count);
    if (status != TENON_OK && status != TENON_ERROR_NO_DEVICE)
        return status;
    const bool is_counted = status == TENON_OK && listed->index < count;
    if (is_counted)
        TRY(backend_describe(table, listed->backend, listed->index, info));
    if (is_counted && strcmp(info->arch, listed->arch) == 0 &&
        memcmp(info->uuid, listed->uuid, sizeof info->uuid) == 0)
        return TENON_OK;
    return TENON_FAIL(TENON_ERROR_ARCH_CONFLICT,
                      "two builds of backend \"%s\" disagree about which device %s is\n  %s\n  %s\n"
                      "name one of them in TENON_PLUGIN_PATH",
                      listed->backend, listed->id, backend->enumerator->shown, chosen->shown);
}

const char *mapped_tag(const plugin *mapped, const char *tag)
{
    const plugin_unit *unit = mapped->units;
    while (strcmp(unit->tag, tag) != 0)
        ++unit;
    return unit->tag;
}

tenon_status backend_select(backend_builds *backend, const tenon_device_info *info,
                            selected_device *selected)
{
    candidate *chosen;
    TRY(builds_choose(&backend->group, backend->table, info, &chosen));
    TRY(map_build(chosen));
    *selected = (selected_device){.plugin = &chosen->loaded->plugin,
                                  .backend = &chosen->loaded->backend,
                                  .tag = mapped_tag(&chosen->loaded->plugin, chosen->tag),
                                  .info = *info};
    if (chosen->loaded == backend->enumerator->loaded)
        return TENON_OK;
    return confirm_same_device(backend, chosen, info, &selected->info);
}
