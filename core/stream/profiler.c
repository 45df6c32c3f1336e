#include "stream/profiler.h"

#include "base/fp_modes.h"
#include "stream/stream.h"

void profiler_attach(struct stream *stream)
{
    const tenon_backend *backend = stream->backend;
    const tenon_table *table =
        backend->extension ? backend->extension(TENON_PROFILER_EXTENSION, TENON_PROFILER_MAJOR)
                           : NULL;
    if (!table || table->major != TENON_PROFILER_MAJOR ||
        !TENON_HAS(tenon_profiler_extension, table, range_end))
        return;
    const tenon_profiler_extension *found = (const tenon_profiler_extension *)table;
    if (!found->is_listening || !found->range_begin || !found->range_end ||
        !CALL_BACKEND(found->is_listening()))
        return;
    stream->profiler = found;
    stream->slow_path_flags |= STREAM_IS_PROFILED;
}

void profiler_switch(const struct stream *stream, struct profiler_range *range, const char *name)
{
    if (!stream->profiler)
        return;
    if (range->is_open)
        CALL_BACKEND(stream->profiler->range_end(range->id));
    range->is_open = name != NULL;
    if (name)
        range->id = CALL_BACKEND(stream->profiler->range_begin(name));
}
