/* Loading kernel plugins on a device, and reaching their host tables. Unloading is in
 * lifecycle/unload.c. */
#include "module/module.h"
#include "stream/device.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The plugin of this name that the device has loaded, or null. The caller holds the device's
 * lock. */
static struct module *find_loaded(struct device *owner, const char *name)
{
    LIST_EACH(module, each, &owner->modules) {
        if (!each->compiled && strcmp(each->info.name, name) == 0)
            return each;
    }
    return NULL;
}

static const plugin *loaded_build(void *owner, const char *name)
{
    const struct module *loaded = find_loaded(owner, name);
    return loaded ? loaded->plugin : NULL;
}

static tenon_status find_or_load(struct device *owner, const char *folder, const char *name,
                                 struct module **module)
{
    const plugin *build = NULL;
    const char *tag = NULL;
    TRY(select_plugin(&owner->physical->selected, folder, name, loaded_build, owner, &build, &tag));
    *module = find_loaded(owner, build->name);
    if (*module)
        return TENON_OK;
    TRY(module_of_plugin(owner->physical, build, tag, module));
    (*module)->device = owner;
    list_push(&owner->modules, &(*module)->link);
    tenon_log("loaded the %s image of %s on %s", tag, build->path, physical_id(owner->physical));
    return TENON_OK;
}

static tenon_status load(struct device *owner, const char *folder, const char *name,
                         tenon_module **module)
{
    struct module *self = NULL;
    pthread_mutex_lock(&owner->lock);
    const tenon_status status = find_or_load(owner, folder, name, &self);
    if (status == TENON_OK) {
        ++self->loads;
        *module = handle_pointer(self->handle);
    }
    pthread_mutex_unlock(&owner->lock);
    return status;
}

tenon_status tenon_module_load(tenon_device *device, const char *name, tenon_module **module)
{
    REQUIRE(module);
    *module = NULL;
    REQUIRE(name);
    RESOLVE(device, owner, HANDLE_DEVICE, device);
    return load(owner, NULL, name, module);
}

tenon_status tenon_module_load_from(tenon_device *device, const char *folder, const char *name,
                                    tenon_module **module)
{
    REQUIRE(module);
    *module = NULL;
    REQUIRE(folder);
    REQUIRE(name);
    RESOLVE(device, owner, HANDLE_DEVICE, device);
    return load(owner, folder, name, module);
}

static tenon_status require_first_time(struct device *owner, const char *name,
                                       struct module **module)
{
    pthread_mutex_lock(&owner->lock);
    *module = find_loaded(owner, name);
    const tenon_status status = *module ? TENON_OK : find_or_load(owner, NULL, name, module);
    if (status == TENON_OK && !(*module)->required) {
        (*module)->required = true;
        (*module)->earlier_required = owner->required;
        owner->required = *module;
    }
    pthread_mutex_unlock(&owner->lock);
    return status;
}

tenon_status tenon_module_require(tenon_device *device, const char *name, tenon_module **module)
{
    REQUIRE(module);
    *module = NULL;
    REQUIRE(name);
    RESOLVE(device, owner, HANDLE_DEVICE, device);
    struct module *self = owner->required;
    while (self && strcmp(self->info.name, name) != 0)
        self = self->earlier_required;
    if (!self)
        TRY(require_first_time(owner, name, &self));
    *module = handle_pointer(self->handle);
    return TENON_OK;
}

const tenon_module_info *tenon_module_describe(tenon_module *module)
{
    const struct module *self = handle_resolve(module, HANDLE_MODULE, __func__);
    return self ? &self->info : NULL;
}

tenon_status tenon_module_table(tenon_module *module, uint32_t major, size_t size_bytes,
                                const tenon_table **table)
{
    REQUIRE(table);
    *table = NULL;
    RESOLVE(module, self, HANDLE_MODULE, module);
    const tenon_table *found = self->plugin->table;
    if (!found)
        return TENON_FAIL(TENON_ERROR_NOT_FOUND, "%s exports no table of host functions",
                          self->info.path);
    if (found->major != major || found->size_bytes < size_bytes)
        return TENON_FAIL(TENON_ERROR_VERSION,
                          "%s has a table of version %d.%d with %" PRIu32
                          " bytes; the caller needs major version %" PRIu32 " with at least %zu\n"
                          "install the plugin that goes with the caller's header",
                          self->info.path, found->major, found->minor, found->size_bytes, major,
                          size_bytes);
    *table = found;
    return TENON_OK;
}

tenon_status tenon_module_state(tenon_module *module, size_t size_bytes, void **state)
{
    REQUIRE(state);
    *state = NULL;
    RESOLVE(module, self, HANDLE_MODULE, module);
    if (!self->state) {
        pthread_mutex_lock(&self->lock);
        if (!self->state) {
            self->state_bytes = size_bytes;
            self->state = calloc(1, size_bytes ? size_bytes : 1);
        }
        pthread_mutex_unlock(&self->lock);
    }
    if (!self->state)
        return FAIL_NO_MEMORY();
    if (size_bytes != self->state_bytes)
        return REFUSE("%s: the state of \"%s\" has %zu bytes, not %zu", __func__, self->info.name,
                      self->state_bytes, size_bytes);
    *state = self->state;
    return TENON_OK;
}
