#include "loader/selection/resolve.h"

#include "base/environment.h"
#include "loader/selection/backend.h"
#include "loader/selection/message.h"
#include "loader/selection/refusal.h"
#include "loader/selection/selector.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Within this file, TENON_ERROR_NO_DEVICE means that a choice is absent and the next should be
 * tried. `absences` collects the causes, for the message if all are absent. */
typedef struct search {
    catalog *all;
    resolved_devices *found;
    text absences;
} search;

static tenon_status note_absence(search *state, const char *name, const char *cause)
{
    tenon_log("%s is absent: %s", name, cause);
    text_add(&state->absences, "\n  %s: %s", name, cause);
    return TENON_ERROR_NO_DEVICE;
}

static tenon_status add_device(resolved_devices *found, backend_builds *backend,
                               const tenon_device_info *info)
{
    selected_device *devices = reallocarray(found->devices, found->count + 1, sizeof *devices);
    if (!devices)
        return FAIL_NO_MEMORY();
    found->devices = devices;
    TRY(backend_select(backend, info, &devices[found->count]));
    ++found->count;
    return TENON_OK;
}

/* Adds the thread's message to `mismatches`, unless an earlier device was refused for the same
 * reason, as devices of one architecture are. */
static void note_mismatch(text *mismatches, const tenon_device_info *info)
{
    const char *reason = strchr(tenon_last_error(), '\n');
    tenon_log("no build runs on %s (%s)", info->id, info->arch);
    if (!reason || !strstr(text_string(mismatches), reason))
        text_add(mismatches, "%s%s", mismatches->length ? "\n" : "", tenon_last_error());
}

static tenon_status try_devices(search *state, backend_builds *backend, const choice *wanted,
                                uint32_t end)
{
    const char *name = backend->group.backend;
    resolved_devices *found = state->found;
    text mismatches = {0};
    tenon_status status = TENON_OK;
    for (uint32_t i = wanted->index; !status && i < end && (found->wants_all || !found->count);
         ++i) {
        tenon_device_info info;
        status = backend_describe(backend->table, name, i, &info);
        const bool is_wanted =
            wanted->kind == CHOICE_BACKEND || (info.kind == TENON_DEVICE_GPU && info.has_fp64);
        if (status == TENON_OK && is_wanted)
            status = add_device(found, backend, &info);
        if (status == TENON_ERROR_ARCH_MISMATCH) {
            note_mismatch(&mismatches, &info);
            status = TENON_OK;
        }
    }
    if (status == TENON_OK && found->count == 0 && (mismatches.length || mismatches.failed))
        return message_fail(TENON_ERROR_ARCH_MISMATCH, &mismatches);
    text_release(&mismatches);
    if (status == TENON_OK && found->count == 0)
        return note_absence(state, name, "none of its devices is a GPU with fp64");
    return status;
}

static tenon_status try_backend(search *state, const char *name, const choice *wanted)
{
    backend_builds backend;
    uint32_t count;
    TRY(backend_begin(&backend, state->all, name));
    const tenon_status status = backend_count(backend.table, &count);
    if (status == TENON_ERROR_NO_DEVICE)
        return note_absence(state, name, tenon_last_error());
    if (status != TENON_OK)
        return TENON_FAIL(status, "backend \"%s\" cannot list its devices: %s", name,
                          tenon_last_error());
    if (wanted->index >= count) {
        tenon_error_set("there is no %s:%u; it has %u device%s, numbered from 0", name,
                        wanted->index, count, count == 1 ? "" : "s");
        return note_absence(state, name, tenon_last_error());
    }
    return try_devices(state, &backend, wanted, wanted->has_index ? wanted->index + 1 : count);
}

enum {
    NO_GPU_BACKEND = INT32_MIN,
    UNKNOWN_PRIORITY = INT32_MAX
};

/* A backend's place in the order that "auto" and "gpu" try, from its builds' notes and without
 * loading any. A backend with no readable note comes first, so that its damage is reported and not
 * silently passed over. */
static int32_t gpu_priority(const catalog *all, const char *name)
{
    bool has_pins = false;
    CATALOG_EACH(it, all)
        has_pins |= it->pinned && candidate_is(it, BACKEND_PLUGIN_NAME, name);
    bool is_known = strcmp(name, LAST_RESORT_BACKEND) == 0;
    int32_t priority = NO_GPU_BACKEND;
    CATALOG_EACH(it, all) {
        if (!candidate_is(it, BACKEND_PLUGIN_NAME, name) || !it->identity.note ||
            it->pinned != has_pins)
            continue;
        is_known = true;
        if (it->identity.serves_gpus && it->identity.priority > priority)
            priority = it->identity.priority;
    }
    return is_known ? priority : UNKNOWN_PRIORITY;
}

/* The highest priority of a GPU backend that is below `limit`. */
static int32_t next_priority(const catalog *all, int64_t limit)
{
    int32_t next = NO_GPU_BACKEND;
    for (const char *name = ""; (name = catalog_next_backend(all, name));) {
        const int32_t priority = gpu_priority(all, name);
        next = priority < limit && priority > next ? priority : next;
    }
    return next;
}

static tenon_status try_gpus(search *state)
{
    static const choice any_gpu = {.kind = CHOICE_GPU};
    int32_t level = next_priority(state->all, INT64_MAX);
    if (level == NO_GPU_BACKEND)
        return note_absence(state, "gpu", "no backend for GPUs is installed");
    for (; level != NO_GPU_BACKEND; level = next_priority(state->all, level)) {
        for (const char *name = ""; (name = catalog_next_backend(state->all, name));) {
            if (gpu_priority(state->all, name) != level)
                continue;
            const tenon_status status = try_backend(state, name, &any_gpu);
            if (status != TENON_ERROR_NO_DEVICE)
                return status;
        }
    }
    return TENON_ERROR_NO_DEVICE;
}

static bool is_installed(const catalog *all, const char *name)
{
    CATALOG_EACH(it, all) {
        if (candidate_is(it, BACKEND_PLUGIN_NAME, name))
            return true;
    }
    return false;
}

static tenon_status try_choice(search *state, const choice *wanted)
{
    static const choice last_resort = {.kind = CHOICE_BACKEND};
    state->found->is_auto = wanted->kind == CHOICE_AUTO;
    state->found->has_index = wanted->has_index;
    if (wanted->kind == CHOICE_BACKEND)
        return is_installed(state->all, wanted->name)
                   ? try_backend(state, wanted->name, wanted)
                   : note_absence(state, wanted->name, "it is not installed");
    const tenon_status status = try_gpus(state);
    if (status != TENON_ERROR_NO_DEVICE || wanted->kind == CHOICE_GPU)
        return status;
    return try_backend(state, LAST_RESORT_BACKEND, &last_resort);
}

/* Refuses an unknown backend anywhere in the list. Otherwise a typo would show only on a machine
 * that lacks the earlier choices. */
static tenon_status check_names(const catalog *all, const choice_list *list)
{
    for (const choice *it = list->choices; it < list->choices + list->count; ++it) {
        if (it->kind == CHOICE_BACKEND && !it->is_optional && !is_installed(all, it->name))
            return refuse_unknown_backend(all, it->name);
    }
    return TENON_OK;
}

static bool is_blank(const char *typed, choice_list *scratch)
{
    return !typed || (selector_parse(typed, scratch) == TENON_OK && scratch->count == 0);
}

/* Says in `origin` where the selector came from, for messages. */
static tenon_status read_selector(const char *given, choice_list *list, text *origin)
{
    const char *variable = environment_get("TENON_BACKEND");
    const bool from_variable = is_blank(given, list) && !is_blank(variable, list);
    const char *typed = from_variable ? variable : is_blank(given, list) ? "auto" : given;
    char start[201];
    snprintf(start, sizeof start, "%s", typed);
    text_add(origin, "%s", from_variable ? "TENON_BACKEND=" : "the selector \"");
    text_add_printable(origin, start);
    text_append(origin, "\"", !from_variable);
    return selector_parse(typed, list);
}

static tenon_status try_choices(search *state, const choice_list *list, const char *origin)
{
    tenon_status status = TENON_ERROR_NO_DEVICE;
    for (size_t i = 0; status == TENON_ERROR_NO_DEVICE && i < list->count; ++i)
        status = try_choice(state, &list->choices[i]);
    if (status == TENON_ERROR_NO_DEVICE)
        tenon_error_set("%s finds no device%s", origin, text_string(&state->absences));
    if (status == TENON_OK)
        tenon_log("%s gives %s", origin, state->found->devices[0].info.id);
    return status;
}

tenon_status resolve_selector(catalog *all, const char *selector, resolved_devices *found)
{
    choice_list list;
    text origin = {0};
    search state = {.all = all, .found = found};
    tenon_status status = read_selector(selector, &list, &origin);
    if (status == TENON_OK)
        status = check_names(all, &list);
    if (status == TENON_OK)
        status = try_choices(&state, &list, text_string(&origin));
    else
        tenon_error_set("%s: %s", text_string(&origin), tenon_last_error());
    text_release(&origin);
    text_release(&state.absences);
    return status;
}
