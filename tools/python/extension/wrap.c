/* Making buffers of other libraries' arrays.
 *
 * Mostly each array is wrapped by itself. A device that runs on the host without sharing its
 * addresses, as OpenCL's processors do, needs tenon_buffer_wrap_host, which takes no byte twice.
 * There, arrays that overlap are parts of one span, and a call reuses a span that a graph holds. */
#include "array.h"

#include <pthread.h>

struct host_span {
    struct host_span *next; /* among the device's */
    char *begin, *end;
    tenon_buffer bytes;
    size_t users;
};

/* Held from wrapping to unwrapping, so that a call meets only the spans of graphs. Its holder never
 * needs the interpreter lock. */
static pthread_mutex_t spans_lock = PTHREAD_MUTEX_INITIALIZER;

/* In a forked child the stream is stale, and the lock may have no holder to release it. */
static bool needs_spans(const Stream *stream, size_t count)
{
    const Device *device = stream->device;
    return count > 0 && !device_is_gpu(device) && device->place.device_type != kDLCPU &&
           tenon_stream_device(stream->handle);
}

static char *end_of(const struct array *array)
{
    return array->address + (size_t)array->count * tenon_type_size(array->type);
}

/* Widens the span until it cuts through none of the arrays. */
static void widen(struct host_span *span, const struct array *arrays, size_t count)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (const struct array *each = arrays; each < arrays + count; ++each) {
            if (each->count == 0 || each->address >= span->end || end_of(each) <= span->begin)
                continue;
            grew |= each->address < span->begin || end_of(each) > span->end;
            span->begin = each->address < span->begin ? each->address : span->begin;
            span->end = end_of(each) > span->end ? end_of(each) : span->end;
        }
    }
}

static tenon_status find_span(const Stream *stream, struct array *array, const struct array *all,
                              size_t count)
{
    Device *device = stream->device;
    struct host_span wanted = {device->spans, array->address, end_of(array), {0}, 0};
    for (struct host_span *each = device->spans; each; each = each->next) {
        if (each->begin <= wanted.begin && wanted.end <= each->end) {
            array->span = each;
            return TENON_OK;
        }
        if (each->begin < wanted.end && wanted.begin < each->end)
            return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                              "it overlaps part of \"%s\", an array that a graph holds on %s\n"
                              "record a call on the whole array first, or use a Buffer",
                              tenon_buffer_label(each->bytes), device->info.id);
    }
    widen(&wanted, all, count);
    struct host_span *span = malloc(sizeof *span);
    if (!span)
        return TENON_FAIL(TENON_ERROR_OUT_OF_MEMORY, "the host is out of memory");
    *span = wanted;
    const bool is_wider = span->begin != array->address || span->end != end_of(array);
    const tenon_status status =
        tenon_buffer_wrap_host(stream->handle, is_wider ? "overlapping arrays" : array->name,
                               TENON_U8, span->end - span->begin, span->begin, &span->bytes);
    if (status == TENON_OK)
        device->spans = array->span = span;
    else
        free(span);
    return status;
}

static tenon_status wrap_in_span(const Stream *stream, struct array *array, const struct array *all,
                                 size_t count)
{
    tenon_buffer bytes;
    TENON_TRY(find_span(stream, array, all, count));
    ++array->span->users;
    TENON_TRY(tenon_buffer_slice(array->span->bytes, array->address - array->span->begin,
                                 end_of(array) - array->address, &bytes));
    return tenon_buffer_view(bytes, array->type, &array->buffer);
}

static tenon_status wrap_alone(const Stream *stream, struct array *array)
{
    tenon_buffer *buffer = array->cached ? &array->cached->buffer : &array->buffer;
    if (!buffer->allocation)
        TENON_TRY(tenon_buffer_wrap(stream->handle, array->name, array->type, array->count,
                                    array->address, buffer));
    array->buffer = *buffer;
    return TENON_OK;
}

tenon_status arrays_wrap(const Stream *stream, struct array *arrays, size_t count,
                         const char **culprit)
{
    const bool in_spans = needs_spans(stream, count);
    if (in_spans)
        pthread_mutex_lock(&spans_lock);
    for (struct array *each = arrays; each < arrays + count; ++each) {
        const tenon_status status = in_spans && each->count > 0
                                        ? wrap_in_span(stream, each, arrays, count)
                                        : wrap_alone(stream, each);
        if (status != TENON_OK) {
            *culprit = each->name;
            return status;
        }
        *each->operand = each->buffer;
    }
    return TENON_OK;
}

static void leave_span(const Stream *stream, struct host_span *span)
{
    if (--span->users > 0)
        return;
    struct host_span **link = &stream->device->spans;
    while (*link != span)
        link = &(*link)->next;
    *link = span->next;
    (void)tenon_free(stream->handle, span->bytes);
    free(span);
}

void arrays_end_call(const Stream *stream, struct array *arrays, size_t count, bool keeps)
{
    for (struct array *each = arrays; each < arrays + count && !keeps; ++each) {
        if (each->span)
            leave_span(stream, each->span);
        else if (!each->cached)
            (void)tenon_free(stream->handle, each->buffer);
    }
    if (needs_spans(stream, count))
        pthread_mutex_unlock(&spans_lock);
}

void arrays_unwrap(const Stream *stream, struct array *arrays, size_t count)
{
    if (needs_spans(stream, count))
        pthread_mutex_lock(&spans_lock);
    arrays_end_call(stream, arrays, count, false);
}
