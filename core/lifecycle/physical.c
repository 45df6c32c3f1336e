#include "lifecycle/physical.h"

#include "base/fp_modes.h"
#include "base/stack.h"
#include "capture/graph.h"
#include "memory/buffer.h"
#include "module/variant.h"

#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static list physicals = {&physicals, &physicals};

static handle_describer *const describers[HANDLE_KINDS] = {
    [HANDLE_BUFFER] = buffer_describe,
    [HANDLE_KERNEL] = kernel_describe,
    [HANDLE_GRAPH] = graph_describe,
};

static void destroy(struct physical *self)
{
    module_destroy(self->builtins);
    pool_destroy(self);
    if (self->opens > 0)
        CALL_BACKEND(self->backend->device_close(self->native));
    pthread_mutex_destroy(&self->wrappings_lock);
    pthread_rwlock_destroy(&self->streams_lock);
    free(self);
}

static tenon_status call_device_open(void *physical)
{
    struct physical *self = physical;
    const uint32_t index = self->selected.info.index;
    return self->context ? self->extension->device_adopt(index, self->context, &self->native)
                         : self->backend->device_open(index, &self->native);
}

static tenon_status create(const selected_device *selected, void *context,
                           struct physical **physical)
{
    struct physical *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    self->selected = *selected;
    self->backend = selected->backend;
    self->describers = describers;
    self->describe_parameter = kernel_describe_parameter;
    self->processes = 1;
    self->extension = native_find(self->backend);
    self->checker = checker_find(self->backend);
    self->context = context;
    list_init(&self->host_wrappings);
    list_init(&self->streams);
    pthread_mutex_init(&self->wrappings_lock, NULL);
    pthread_rwlock_init(&self->streams_lock, NULL);
    pool_init(&self->pool);

    tenon_status status = module_of_plugin(self, selected->plugin, selected->tag, &self->builtins);
    if (status == TENON_OK)
        status = with_compiler_stack(call_device_open, self);
    if (status != TENON_OK) {
        destroy(self);
        return TENON_FAIL(status, "cannot open %s (%s): %s", selected->info.id, selected->info.name,
                          tenon_last_error());
    }
    self->opens = 1;
    status = variant_find_policy(self);
    if (status != TENON_OK) {
        destroy(self);
        return status;
    }
    list_push(&physicals, &self->link);
    *physical = self;
    return TENON_OK;
}

/* Whether an open in `context` can share this physical device. It can if both asked for the same
 * context, or if the application's is the very one that Tenon opened. */
static bool is_in_context(const struct physical *open, const void *context)
{
    tenon_native native = {0};
    if (context && open->extension->device_expose)
        open->extension->device_expose(open->native, &native);
    return context == open->context || (context && context == native.context);
}

static tenon_status share_or_create(const selected_device *selected, void *context,
                                    struct physical **physical)
{
    LIST_EACH(physical, open, &physicals) {
        const plugin *held = open->selected.plugin;
        const plugin *wanted = selected->plugin;
        if (strcmp(physical_id(open), selected->info.id) != 0)
            continue;
        if (held != wanted)
            return TENON_FAIL(TENON_ERROR_ARCH_CONFLICT,
                              "%s is already open through another build of its backend\n"
                              "  %s  has %s, version %s, and is in use\n"
                              "  %s  has %s, version %s\n"
                              "choose one build for the whole process, or close the device first",
                              physical_id(open), held->path, held->archs, held->version,
                              wanted->path, wanted->archs, wanted->version);
        if (!is_in_context(open, context))
            continue;
        ++open->opens;
        *physical = open;
        return TENON_OK;
    }
    return create(selected, context, physical);
}

tenon_status physical_acquire(const selected_device *selected, void *context,
                              struct physical **physical)
{
    pthread_mutex_lock(&lock);
    const tenon_status status = share_or_create(selected, context, physical);
    pthread_mutex_unlock(&lock);
    return status;
}

void physical_release(struct physical *physical)
{
    pthread_mutex_lock(&lock);
    if (physical->opens == 1) {
        list_remove(&physical->link);
        destroy(physical);
    } else {
        --physical->opens;
    }
    pthread_mutex_unlock(&lock);
}
