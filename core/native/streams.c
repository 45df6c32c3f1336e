/* Adopting the application's device and streams, and handing out Tenon's. */
#include "base/ascii.h"
#include "graph/record.h"
#include "native/native.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const tenon_native_extension *native_find(const tenon_backend *backend)
{
    const tenon_native_extension *found =
        backend->extension
            ? (const void *)backend->extension(TENON_NATIVE_EXTENSION, TENON_NATIVE_MAJOR)
            : NULL;
    return found && TENON_HAS(tenon_native_extension, found, unwrap) && found->stream_locate &&
                   found->stream_adopt && found->wrap_device && found->wrap_host
               ? found
               : NULL;
}

tenon_status native_require(const selected_device *device, const char *caller,
                            const tenon_native_extension **native)
{
    *native = native_find(device->backend);
    if (*native)
        return TENON_OK;
    return TENON_FAIL(TENON_ERROR_UNSUPPORTED, "%s: backend \"%s\" has no native handles", caller,
                      device->info.backend);
}

/* A stream is of one backend, so a selector that leaves the choice open would be a guess. */
static tenon_status check_names_one_backend(const char *selector, const selected_device *selected)
{
    char name[sizeof selected->info.backend + 1];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(selector, ":"), selector);
    if (ascii_equal_any_case(name, selected->info.backend) && !strpbrk(selector, ",; "))
        return TENON_OK;
    return REFUSE("tenon_device_adopt: \"%s\" must name the stream's backend, and no other",
                  selector);
}

tenon_status tenon_device_adopt(const char *backend, void *native_stream, tenon_device **device)
{
    REQUIRE(device);
    *device = NULL;
    REQUIRE(backend);
    selected_device selected;
    const tenon_native_extension *native = NULL;
    struct adoption adoption = {.stream = native_stream};
    TRY(device_select(backend, __func__, &selected));
    TRY(check_names_one_backend(backend, &selected));
    TRY(native_require(&selected, __func__, &native));

    uint32_t index = selected.info.index;
    TRY(native->stream_locate(native_stream, &index, &adoption.context));
    if (!native->device_adopt)
        adoption.context = NULL;
    if (index != selected.info.index) {
        char id[sizeof selected.info.id];
        snprintf(id, sizeof id, "%s:%" PRIu32, selected.info.backend, index);
        if (strchr(backend, ':'))
            return REFUSE("%s: the stream is on %s, not on %s", __func__, id, selected.info.id);
        TRY(select_device(id, &selected));
    }
    return device_open(&selected, &adoption, device);
}

tenon_status tenon_stream_adopt(tenon_device *device, void *native_stream, tenon_stream **stream)
{
    REQUIRE(stream);
    *stream = NULL;
    RESOLVE(device, owner, HANDLE_DEVICE, device);
    const tenon_native_extension *native = NULL;
    struct stream *self = NULL;
    TRY(native_require(&owner->physical->selected, __func__, &native));
    TRY(stream_create(owner, &(struct adoption){.stream = native_stream}, &self));
    *stream = handle_pointer(self->handle);
    return TENON_OK;
}

tenon_status tenon_stream_native(tenon_stream *stream, tenon_native *native)
{
    REQUIRE(native);
    *native = (tenon_native){0};
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    const tenon_native_extension *extension = NULL;
    TRY(record_refuse(on, __func__));
    TRY(native_require(&on->physical->selected, __func__, &extension));
    if (extension->device_expose)
        extension->device_expose(on->physical->native, native);
    if (extension->stream_expose)
        extension->stream_expose(on->native, native);
    return TENON_OK;
}
