/* Unloading a module. It is apart from module/load.c because it first waits for the device. */
#include "module/module.h"
#include "submit/sync.h"

tenon_status tenon_module_unload(tenon_module *module)
{
    if (!module)
        return TENON_OK;
    RESOLVE(module, self, HANDLE_MODULE, module);
    pthread_mutex_lock(&self->device->lock);
    const bool loaded = self->loads > 0;
    const bool last = loaded && --self->loads == 0 && !self->required;
    if (last)
        list_remove(&self->link);
    pthread_mutex_unlock(&self->device->lock);
    if (!loaded)
        return REFUSE("%s: \"%s\" has no load to undo; the device keeps it until it closes",
                      __func__, self->info.name);
    if (!last)
        return TENON_OK;
    tenon_failure first = tenon_failure_begin(device_sync(self->device, true));
    module_destroy(self);
    return tenon_failure_end(&first);
}
