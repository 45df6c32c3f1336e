/* Ranges for ROCm's profilers, through ROCTx. */
#include "backend.h"

#include <tenon/backend/library.h>

#include <pthread.h>

static struct {
    uint64_t (*roctxRangeStartA)(const char *name);
    void (*roctxRangeStop)(uint64_t range);
} roctx;

static tenon_library library;

/* rocprofv3 prefers the first of the two libraries, and the older tools hear only the second. */
static void open_library(void)
{
    static const char *const names[] = {"librocprofiler-sdk-roctx.so.1",
                                        "librocprofiler-sdk-roctx.so.0",
                                        HIP_LIBRARY_FOLDER "/librocprofiler-sdk-roctx.so",
                                        "libroctx64.so.4", HIP_LIBRARY_FOLDER "/libroctx64.so"};
    static const tenon_symbol symbols[] = {TENON_SYMBOL(roctx, roctxRangeStartA, true)
                                               TENON_SYMBOL(roctx, roctxRangeStop, true)};
    const size_t first_of_older = 3;
    library.status = TENON_ERROR_NO_DEVICE;
    for (size_t i = secure_getenv("ROCP_TOOL_LIBRARIES") ? 0 : first_of_older;
         i < sizeof names / sizeof *names && library.status != TENON_OK; ++i)
        tenon_library_open(&library, names[i], symbols, sizeof symbols / sizeof *symbols);
}

/* Each generation of the profiler names its tool in one of these variables. */
static int is_listening(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!secure_getenv("ROCP_TOOL_LIBRARIES") && !secure_getenv("HSA_TOOLS_LIB") &&
        !secure_getenv("ROCTRACER_DOMAIN"))
        return 0;
    (void)pthread_once(&once, open_library);
    return library.status == TENON_OK && !library.missing;
}

static uint64_t range_begin(const char *name)
{
    return roctx.roctxRangeStartA(name);
}

static void range_end(uint64_t range)
{
    roctx.roctxRangeStop(range);
}

const tenon_profiler_extension profiler_extension = {
    TENON_TABLE(tenon_profiler_extension, TENON_PROFILER_MAJOR, TENON_PROFILER_MINOR), is_listening,
    range_begin, range_end};
