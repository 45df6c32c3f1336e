#include "lifecycle/device.h"

#include "lifecycle/physical.h"
#include "lifecycle/stream.h"
#include "memory/pool.h"
#include "module/module.h"
#include "submit/sync.h"
#include "trace/file.h"

#include <stdlib.h>

static tenon_status destroy(struct device *self)
{
    tenon_failure first = {0};
    struct physical *physical = self->physical;
    handle_destroy(self->handle);

    tenon_failure_keep(&first, device_sync(self, !list_is_empty(&self->modules)));

    for (struct owned *object; (object = list_first(&self->owned));)
        device_discard(self, object);
    LIST_EACH(module, each, &self->modules)
        module_destroy(each);
    pool_free_all(physical, &self->allocations);
    stream_destroy_all(self);
    physical_release(physical);
    if (self->handle && first.status == TENON_OK)
        tenon_failure_keep(&first, trace_check());
    pthread_mutex_destroy(&self->lock);
    free(self);
    return tenon_failure_end(&first);
}

tenon_status device_open(const selected_device *selected, const struct adoption *adoption,
                         tenon_device **device)
{
    struct device *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    tenon_status status =
        physical_acquire(selected, adoption ? adoption->context : NULL, &self->physical);
    if (status != TENON_OK) {
        free(self);
        return status;
    }
    pthread_mutex_init(&self->lock, NULL);
    list_init(&self->allocations);
    list_init(&self->owned);
    list_init(&self->modules);

    status = stream_create(self, adoption, &self->stream);
    if (status == TENON_OK)
        status = handle_create(HANDLE_DEVICE, self, &self->handle);
    if (status != TENON_OK) {
        tenon_failure first = tenon_failure_begin(status);
        (void)destroy(self);
        return tenon_failure_end(&first);
    }
    tenon_log("opened %s (%s, %s) through %s", selected->info.id, selected->info.name,
              selected->info.arch, selected->plugin->path);
    *device = handle_pointer(self->handle);
    return TENON_OK;
}

tenon_status device_select(const char *selector, const char *caller, selected_device *selected)
{
    TRY(handle_guard_fork(caller));
    TRY(trace_start());
    return select_device(selector, selected);
}

tenon_status tenon_device_open(const char *selector, tenon_device **device)
{
    REQUIRE(device);
    *device = NULL;
    selected_device selected;
    TRY(device_select(selector, __func__, &selected));
    return device_open(&selected, NULL, device);
}

tenon_status tenon_device_close(tenon_device *device)
{
    if (!device)
        return TENON_OK;
    RESOLVE(device, self, HANDLE_DEVICE, device);
    return destroy(self);
}

const tenon_device_info *tenon_device_describe(tenon_device *device)
{
    const struct device *self = handle_resolve(device, HANDLE_DEVICE, __func__);
    return self ? &self->physical->selected.info : NULL;
}

const tenon_module_info *tenon_device_describe_backend(tenon_device *device)
{
    const struct device *self = handle_resolve(device, HANDLE_DEVICE, __func__);
    return self ? &self->physical->builtins->info : NULL;
}

tenon_stream *tenon_device_stream(tenon_device *device)
{
    const struct device *self = handle_resolve(device, HANDLE_DEVICE, __func__);
    return self ? handle_pointer(self->stream->handle) : NULL;
}
