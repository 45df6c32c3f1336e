/* The cpu backend with one fault, which FAULT names. REAL_BACKEND and REAL_SYMBOL say where the
 * sound one is. With no fault it is a sound backend whose launches run late, as a GPU's do. */
#include <tenon/plugin.h>

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static tenon_backend real, faulty;
static const char *fault;

static bool has(const char *name)
{
    return fault && strcmp(fault, name) == 0;
}

/* ---- One launch of the kernel "advance" is held back until something has to wait for it ---- */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    tenon_backend_stream *stream; /* null if none is held */
    tenon_backend_kernel *kernel;
    tenon_launch_info info;
    _Alignas(8) unsigned char block[64];
} held;

/* Null means any stream. */
static void catch_up(tenon_backend_stream *stream)
{
    pthread_mutex_lock(&lock);
    if (held.stream && (!stream || stream == held.stream)) {
        (void)real.launch(held.stream, held.kernel, &held.info);
        held.stream = NULL;
    }
    pthread_mutex_unlock(&lock);
}

static bool hold(tenon_backend_stream *stream, tenon_backend_kernel *kernel,
                 const tenon_launch_info *info, size_t block_bytes)
{
    pthread_mutex_lock(&lock);
    const bool has_room = !held.stream && block_bytes <= sizeof held.block;
    if (has_room) {
        held.stream = stream;
        held.kernel = kernel;
        held.info = *info;
        held.info.block = memcpy(held.block, info->block, block_bytes);
    }
    pthread_mutex_unlock(&lock);
    return has_room;
}

/* ---- The slots ---- */

struct tenon_backend_kernel {
    tenon_backend_kernel *real;
    const tenon_kernel_signature *signature;
};

static tenon_status kernel_find(tenon_backend_image *image, const tenon_kernel_signature *signature,
                                tenon_kernel_limits *limits, tenon_backend_kernel **kernel)
{
    tenon_backend_kernel *found = malloc(sizeof *found);
    if (!found)
        return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "no memory for a kernel");
    found->signature = signature;
    const tenon_status status = real.kernel_find(image, signature, limits, &found->real);
    if (status == TENON_OK)
        *kernel = found;
    else
        free(found);
    return status;
}

static void kernel_release(tenon_backend_kernel *kernel)
{
    catch_up(NULL);
    real.kernel_release(kernel->real);
    free(kernel);
}

static void spoil_arguments(const tenon_kernel_signature *signature, const tenon_launch_info *info,
                            unsigned char *block)
{
    const tenon_memory *place = info->places;
    for (uint32_t p = 0; p < signature->parameter_count; ++p) {
        const tenon_parameter parameter = signature->parameters[p];
        unsigned char *value = block + parameter.offset_bytes;
        if (parameter.kind == TENON_PARAMETER_POINTER && has("launch_ignores_offsets"))
            memcpy(value, &place++->base, sizeof(void *));
        if (parameter.size_bytes > 256 && has("truncates_large_arguments"))
            memset(value + 256, 0, parameter.size_bytes - 256);
    }
    /* The kernels that these faults meet take their count first. */
    const int change = has("drops_last_index") ? -1 : has("runs_past_the_end") ? 1 : 0;
    if (change)
        *(int64_t *)block += change;
}

static tenon_status launch(tenon_backend_stream *stream, tenon_backend_kernel *kernel,
                           const tenon_launch_info *info)
{
    const tenon_kernel_signature *signature = kernel->signature;
    _Alignas(8) unsigned char block[4096];
    tenon_launch_info spoilt = *info;
    spoilt.block = memcpy(block, info->block, signature->block_bytes);
    spoil_arguments(signature, info, block);
    if (has("cuts_sums_by_chance") && signature->result_count) {
        static int64_t launches;
        spoilt.range.count = 2 + launches++;
    }
    catch_up(stream);
    if (strstr(signature->symbol, "advance") &&
        hold(stream, kernel->real, &spoilt, signature->block_bytes))
        return TENON_OK;
    if (has("launches_twice"))
        (void)real.launch(stream, kernel->real, &spoilt);
    return real.launch(stream, kernel->real, &spoilt);
}

static tenon_memory placed(tenon_memory memory)
{
    return has("transfers_ignore_offsets") ? (tenon_memory){memory.base, 0} : memory;
}

static tenon_status upload(tenon_backend_stream *stream, tenon_memory to, const void *from,
                           uint64_t bytes)
{
    catch_up(stream);
    return real.upload(stream, placed(to), from, bytes);
}

static tenon_status download(tenon_backend_stream *stream, void *to, tenon_memory from,
                             uint64_t bytes)
{
    catch_up(stream);
    if (has("download_writes_past_the_end"))
        ((unsigned char *)to)[bytes] = 0;
    return real.download(stream, to, placed(from), bytes);
}

static tenon_status copy(tenon_backend_stream *stream, tenon_memory to, tenon_memory from,
                         uint64_t bytes)
{
    if (!has("copy_overtakes_launches"))
        catch_up(stream);
    if (has("copy_writes_past_the_end"))
        (void)real.upload(stream, (tenon_memory){to.base, to.offset_bytes + bytes}, "", 1);
    return real.copy(stream, placed(to), placed(from), bytes);
}

static tenon_status stream_sync(tenon_backend_stream *stream)
{
    if (!has("sync_does_not_wait"))
        catch_up(stream);
    return real.stream_sync(stream);
}

static void stream_destroy(tenon_backend_stream *stream)
{
    catch_up(stream);
    real.stream_destroy(stream);
}

static void memory_release(tenon_backend_device *device, void *base)
{
    catch_up(NULL);
    real.memory_release(device, base);
}

static tenon_status event_record(tenon_backend_stream *stream, tenon_backend_event *event)
{
    if (!has("events_order_nothing"))
        catch_up(stream);
    return real.event_record(stream, event);
}

static tenon_status event_elapsed(tenon_backend_event *start, tenon_backend_event *end,
                                  double *seconds)
{
    const tenon_status status = real.event_elapsed(start, end, seconds);
    *seconds *= has("counts_milliseconds") ? 1000 : 1;
    return status;
}

static tenon_status device_describe(uint32_t index, size_t info_bytes, tenon_device_info *info)
{
    const tenon_status status = real.device_describe(index, info_bytes, info);
    info->memory_bytes *= !has("describes_no_memory");
    return status;
}

__attribute__((constructor)) static void wrap(void)
{
    const char *path = getenv("REAL_BACKEND"), *name = getenv("REAL_SYMBOL");
    void *library = path && name ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol)
        return;
    tenon_plugin_entry *entry;
    memcpy(&entry, &symbol, sizeof entry);
    real = faulty = *(const tenon_backend *)entry(TENON_ABI_MAJOR, TENON_ABI_MINOR)->table;
    fault = getenv("FAULT");
    faulty.device_describe = device_describe;
    faulty.memory_release = memory_release;
    faulty.stream_destroy = stream_destroy;
    faulty.stream_sync = stream_sync;
    faulty.upload = upload;
    faulty.download = download;
    faulty.copy = copy;
    faulty.kernel_find = kernel_find;
    faulty.kernel_release = kernel_release;
    faulty.launch = launch;
    faulty.event_record = event_record;
    faulty.event_elapsed = event_elapsed;
    faulty.extension = NULL; /* its slots would get round the wrappers */
}

TENON_EXPORT_TABLE(faulty);
