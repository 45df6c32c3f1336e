#include "info.h"
#include "inspect.h"
#include "output.h"

static void write_device(const tenon_surveyed_device *device)
{
    const tenon_device_info *info = device->info;
    char uuid[2 * sizeof info->uuid + 1];
    for (size_t i = 0; i < sizeof info->uuid; ++i)
        snprintf(uuid + 2 * i, 3, "%02x", info->uuid[i]);
    json_open(NULL, '{');
    json_string("id", info->id);
    json_string("backend", info->backend);
    json_integer("index", info->index);
    json_string("name", info->name);
    json_string("arch", info->arch);
    json_string("kind", device_kind_name(info->kind));
    json_string("uuid", uuid);
    json_integer("memory_bytes", (int64_t)info->memory_bytes);
    json_integer("compute_units", info->compute_units);
    json_integer("shared_limit_bytes", (int64_t)device->shared_limit_bytes);
    json_boolean("has_fp64", info->has_fp64);
    json_string("plugin", device->path);
    json_string("image", device->tag);
    json_error("error", device->opening.status, device->opening.message);
    json_close('}');
}

static void write_backend(const tenon_surveyed_backend *backend)
{
    json_open(NULL, '{');
    json_string("name", backend->name);
    json_error("error", backend->listing.status, backend->listing.message);
    json_close('}');
}

static void write_file(const tenon_surveyed_file *file)
{
    json_open(NULL, '{');
    json_string("path", file->path);
    json_string("verdict", tenon_verdict_name(file->verdict));
    json_string("reason", file->reason);
    json_boolean("is_pinned", file->is_pinned);
    if (file->plugin)
        json_plugin_members(file->plugin);
    json_close('}');
}

static void write_pick(const char *key, const tenon_pick *pick)
{
    json_open(key, '{');
    json_string("device", pick->id);
    json_error("error", pick->outcome.status, pick->outcome.message);
    json_close('}');
}

static void write_survey(const tenon_survey_result *survey)
{
    json_string("plugin_folder", survey->plugin_folder);
    write_pick("auto", survey->by_auto);
    write_pick("default", survey->by_default);
    json_open("backends", '[');
    for (size_t i = 0; i < survey->backend_count; ++i)
        write_backend(survey->backends[i]);
    json_close(']');
    json_open("devices", '[');
    for (size_t i = 0; i < survey->device_count; ++i)
        write_device(survey->devices[i]);
    json_close(']');
    json_open("files", '[');
    for (size_t i = 0; i < survey->file_count; ++i)
        write_file(survey->files[i]);
    json_close(']');
}

void info_write_json(const findings *found)
{
    json_open(NULL, '{');
    json_string("version", tenon_version());
    write_survey(found->survey);
    json_open("variables", '{');
    for (size_t i = 0; i < found->variables->count; ++i)
        json_string(found->variables->variables[i]->name, found->variables->variables[i]->value);
    json_close('}');
    json_open("warnings", '[');
    for (size_t i = 0; i < found->survey->warning_count; ++i)
        json_string(NULL, found->survey->warnings[i]);
    for (size_t i = 0; i < found->hardware.count; ++i)
        json_string(NULL, found->hardware.text[i]);
    json_close(']');
    json_close('}');
}
