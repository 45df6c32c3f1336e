/* Ranges for Nsight, through NVTX. That is a set of headers, which load the tool's own library. */
#include "backend.h"

#include <stdlib.h>

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>

/* A tool names its library in this variable. */
static int is_listening(void)
{
    const char *tool = secure_getenv("NVTX_INJECTION64_PATH");
    return tool && *tool;
}

const tenon_profiler_extension profiler_extension = {
    TENON_TABLE(tenon_profiler_extension, TENON_PROFILER_MAJOR, TENON_PROFILER_MINOR), is_listening,
    nvtxRangeStartA, nvtxRangeEnd};
#else
/* The core passes over a table without slots. */
const tenon_profiler_extension profiler_extension = {
    .header = TENON_TABLE(tenon_profiler_extension, TENON_PROFILER_MAJOR, TENON_PROFILER_MINOR)};
#endif
