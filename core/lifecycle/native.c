/* Native handles: adopting the application's device and streams, and handing out Tenon's streams
 * and memory. */
#include "base/ascii.h"
#include "base/fp_modes.h"
#include "capture/capture.h"
#include "lifecycle/device.h"
#include "lifecycle/stream.h"
#include "submit/order.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* A native stream belongs to one backend, and its handle does not say which. A selector such as
 * "auto" or "cuda,hip" would leave Tenon to guess. */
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
    TRY(CALL_BACKEND(native->stream_locate(native_stream, &index, &adoption.context)));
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
    TRY(capture_refuse(on, __func__));
    TRY(native_require(&on->physical->selected, __func__, &extension));
    if (extension->device_expose)
        extension->device_expose(on->physical->native, native);
    if (extension->stream_expose)
        extension->stream_expose(on->native, native);
    return TENON_OK;
}

tenon_status tenon_buffer_native(tenon_stream *stream, tenon_buffer buffer, void **native_memory,
                                 uint64_t *offset_bytes)
{
    REQUIRE(native_memory);
    *native_memory = NULL;
    RESOLVE(stream, on, HANDLE_STREAM, stream);
    const tenon_native_extension *native = NULL;
    struct region region;
    TRY(native_require(&on->physical->selected, __func__, &native));
    TRY(buffer_resolve(&buffer, on->physical, __func__, &region));
    if (native->memory_expose && !offset_bytes)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "%s: memory on %s has no addresses; ask for its object and an offset",
                          __func__, physical_id(on->physical));
    TRY(stream_use(on, region.allocation));
    if (on->physical->checker && region.bytes > 0)
        TRY(on->physical->checker->buffer_hand_out(on->physical->native, region_memory(&region),
                                                   region.bytes));

    char *base = region.allocation->base;
    if (base)
        *native_memory =
            native->memory_expose ? native->memory_expose(base) : base + region.offset_bytes;
    if (offset_bytes)
        *offset_bytes = native->memory_expose ? region.offset_bytes : 0;
    return TENON_OK;
}
