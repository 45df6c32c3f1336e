/* The library that the forge makes plugins from. As a backend it has tags such as t21: an image
 * runs on a device of the same tens and no lower number. A letter after it changes nothing. */
#include "script.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RESERVE(type, bytes, label)                                                \
    ".long 8, " TN_STRING(bytes) ", " #type "\n.asciz \"" MOULD_OWNER "\"\n" label \
                                 ".zero " TN_STRING(bytes) "\n"

/* clang-format off */
__asm__(".pushsection .note.mould, \"a\", %note\n.balign 4\n"
        RESERVE(1, MOULD_SCRIPT_BYTES, "script:\n") RESERVE(2, MOULD_ROOM_BYTES, "") ".popsection");
/* clang-format on */

extern const mould_script script __attribute__((visibility("hidden")));

__attribute__((constructor)) static void leave_marker(void)
{
    close(open(script.marker, O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    if (script.does.crashes)
        abort();
}

static long number_of(const char *tag)
{
    return tag[0] == 't' ? strtol(tag + 1, NULL, 10) : 0;
}

static tenon_status tag_check(const char *tag)
{
    return number_of(tag) ? TENON_OK
                          : TENON_FAIL(TENON_ERROR_INVALID_ARGUMENT, "\"%s\" is no toy tag", tag);
}

static tenon_status tag_rank(const char *tag, const char *device_arch, int64_t *rank)
{
    *rank = number_of(tag);
    if (*rank / 10 != number_of(device_arch) / 10)
        return TENON_FAIL(TENON_ERROR_ARCH_MISMATCH, "it is of another family");
    return *rank > number_of(device_arch) ? TENON_FAIL(TENON_ERROR_ARCH_MISMATCH, "it is too new")
                                          : TENON_OK;
}

/* An image is the text of its tag. */
static tenon_status image_check(const char *tag, const void *bytes, uint64_t size)
{
    return size == strlen(tag) && strcmp(tag, bytes) == 0
               ? TENON_OK
               : TENON_FAIL(TENON_ERROR_BAD_PLUGIN, "it was built for %s", (const char *)bytes);
}

static const char *find_device(uint32_t index)
{
    const char *device = script.does.devices[0] ? script.does.devices : "t20";
    for (; device && index > 0; --index)
        device = strchr(device, ',') ? strchr(device, ',') + 1 : NULL;
    return device;
}

static tenon_status device_count(uint32_t *count)
{
    if (script.does.count_status)
        return TENON_FAIL(script.does.count_status, "the toy driver says no");
    for (*count = 0; find_device(*count);)
        ++*count;
    return TENON_OK;
}

static tenon_status device_describe(uint32_t index, size_t info_bytes, tenon_device_info *info)
{
    (void)info_bytes;
    char *suffix;
    snprintf(info->arch, sizeof info->arch, "t%ld", strtol(find_device(index) + 1, &suffix, 10));
    snprintf(info->name, sizeof info->name, "Toy");
    info->kind = *suffix == 'c' ? TENON_DEVICE_CPU : TENON_DEVICE_GPU;
    info->has_fp64 = *suffix != 'f';
    info->uuid[0] = (uint8_t)(index + 1);
    info->memory_bytes = 1 << 30;
    return TENON_OK;
}

static char handle;

static tenon_status device_open(uint32_t index, tenon_backend_device **device)
{
    (void)index;
    *device = (void *)&handle;
    return TENON_OK;
}

static void device_close(tenon_backend_device *device)
{
    (void)device;
}

static tenon_status memory_allocate(tenon_backend_device *device, uint64_t bytes, void **base)
{
    (void)device;
    return posix_memalign(base, 64, bytes) ? TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "no memory")
                                           : TENON_OK;
}

static void memory_release(tenon_backend_device *device, void *base)
{
    (void)device;
    free(base);
}

static tenon_status stream_create(tenon_backend_device *device, tenon_backend_stream **stream)
{
    *stream = (void *)device;
    return TENON_OK;
}

static void stream_destroy(tenon_backend_stream *stream)
{
    (void)stream;
}

static tenon_status stream_sync(tenon_backend_stream *stream)
{
    (void)stream;
    return TENON_OK;
}

static tenon_status upload(tenon_backend_stream *stream, tenon_memory to, const void *from,
                           uint64_t bytes)
{
    memcpy((char *)to.base + to.offset_bytes, from, bytes);
    return stream_sync(stream);
}

static tenon_status download(tenon_backend_stream *stream, void *to, tenon_memory from,
                             uint64_t bytes)
{
    return upload(stream, (tenon_memory){to, 0}, (char *)from.base + from.offset_bytes, bytes);
}

static union {
    tenon_backend known;
    void (*slots[sizeof(tenon_backend) / sizeof(void *) + 8])(void);
} table;

/* What a test should never reach is there, and aborts. */
static void fill_table(const behaviour *does)
{
    const size_t size = does->table_bytes ? does->table_bytes : sizeof table.known;
    table.known = (tenon_backend){
        .header = {(uint32_t)size, does->table_major ? does->table_major : TENON_ABI_MAJOR,
                   does->table_minor},
        .tag_check = tag_check,
        .tag_rank = tag_rank,
        .device_count = device_count,
        .device_describe = device_describe,
        .device_open = device_open,
        .device_close = device_close,
        .memory_allocate = memory_allocate,
        .memory_release = memory_release,
        .stream_create = stream_create,
        .stream_destroy = stream_destroy,
        .stream_sync = stream_sync,
        .upload = upload,
        .download = download,
        .image_check = image_check,
    };
    for (size_t i = 1; i < sizeof table / sizeof(void *); ++i) {
        const size_t offset = i * sizeof(void *);
        if ((offset <= offsetof(tenon_backend, launch) && !table.slots[i]) || offset >= size ||
            offset >= sizeof table.known ||
            (does->has_half_the_events && offset == offsetof(tenon_backend, event_create)))
            table.slots[i] = abort;
        if (offset == does->empty_slot)
            table.slots[i] = NULL;
    }
}

#define TEN(text) text text text text text text text text text text

/* The forge renames the first, and hides the second unless it is asked for. */
TENON_API tenon_plugin_entry entry __asm__("tenon_abi_" TEN(TEN("roomy")));
TENON_API int tenon_abi_spare = 1;

static tenon_plugin answer;

__attribute__((constructor)) static void prepare_answer(void)
{
    const behaviour *does = &script.does;
    fill_table(does);
    answer = (tenon_plugin){{sizeof answer, does->entry_major ? does->entry_major : 1, 0},
                            script.note,
                            does->has_no_table ? NULL : &table.known.header};
}

const tenon_plugin *entry(uint32_t abi_major, uint32_t abi_minor)
{
    (void)abi_minor;
    return script.does.declines || abi_major != TENON_ABI_MAJOR ? NULL : &answer;
}
