#include "driver.h"

#include <pthread.h>

#define LIBRARY "libOpenCL.so.1"

driver_table driver;
static tenon_library library;

#define MEANING(result, status)               \
    {                                         \
#result, result, TENON_ERROR_##status \
    }

static const struct meaning {
    const char *name;
    cl_int result;
    tenon_status status;
} meanings[] = {
    MEANING(CL_DEVICE_NOT_AVAILABLE, DRIVER),
    MEANING(CL_COMPILER_NOT_AVAILABLE, DRIVER),
    MEANING(CL_MEM_OBJECT_ALLOCATION_FAILURE, OUT_OF_MEMORY),
    MEANING(CL_OUT_OF_RESOURCES, DRIVER),
    MEANING(CL_OUT_OF_HOST_MEMORY, OUT_OF_MEMORY),
    MEANING(CL_PROFILING_INFO_NOT_AVAILABLE, UNSUPPORTED),
    MEANING(CL_BUILD_PROGRAM_FAILURE, COMPILE),
    MEANING(CL_MAP_FAILURE, OUT_OF_MEMORY),
    MEANING(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, DEVICE_FAULT),
    MEANING(CL_INVALID_VALUE, DRIVER),
    MEANING(CL_INVALID_PLATFORM, DRIVER),
    MEANING(CL_INVALID_DEVICE, DRIVER),
    MEANING(CL_INVALID_CONTEXT, DRIVER),
    MEANING(CL_INVALID_COMMAND_QUEUE, DRIVER),
    MEANING(CL_INVALID_MEM_OBJECT, DRIVER),
    MEANING(CL_INVALID_BUILD_OPTIONS, DRIVER),
    MEANING(CL_INVALID_PROGRAM_EXECUTABLE, DRIVER),
    MEANING(CL_INVALID_KERNEL_NAME, BAD_PLUGIN),
    MEANING(CL_INVALID_ARG_VALUE, BAD_PLUGIN),
    MEANING(CL_INVALID_ARG_SIZE, BAD_PLUGIN),
    MEANING(CL_INVALID_KERNEL_ARGS, DRIVER),
    MEANING(CL_INVALID_WORK_GROUP_SIZE, DRIVER),
    MEANING(CL_INVALID_EVENT, DRIVER),
    MEANING(CL_INVALID_OPERATION, DRIVER),
    MEANING(CL_INVALID_BUFFER_SIZE, OUT_OF_MEMORY),
    MEANING(CL_INVALID_GLOBAL_WORK_SIZE, DRIVER),
};

/* Null for a result that is not in the table. */
static const struct meaning *find_meaning(cl_int result)
{
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; ++i) {
        if (meanings[i].result == result)
            return &meanings[i];
    }
    return NULL;
}

tenon_status calls_fail(driver_calls calls)
{
    const struct meaning *known = find_meaning(calls.result);
    if (known)
        return TENON_FAIL(known->status, "%s failed with %s (%d)", calls.call, known->name,
                          calls.result);
    return TENON_FAIL(TENON_ERROR_DRIVER, "%s failed with error %d", calls.call, calls.result);
}

void calls_log(driver_calls calls)
{
    if (!calls.result)
        return;
    const struct meaning *known = find_meaning(calls.result);
    tenon_log("opencl: %s failed with %s (%d)", calls.call, known ? known->name : "an error",
              calls.result);
}

tenon_status calls_status_after_wait(driver_calls calls)
{
    const tenon_status status = calls_status(calls);
    if (!status || calls.result == CL_OUT_OF_HOST_MEMORY)
        return status;
    return TENON_FAIL(TENON_ERROR_DEVICE_FAULT, "%s\n  earlier work failed on the device",
                      tenon_last_error());
}

static void open_library(void)
{
#define REQUIRED(name) TENON_SYMBOL(driver, name, true)
    static const tenon_symbol symbols[] = {DRIVER_FUNCTIONS(REQUIRED)};
    tenon_library_open(&library, LIBRARY, symbols, sizeof symbols / sizeof *symbols);
}

tenon_status driver_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, open_library);
    if (library.status == TENON_ERROR_NO_DEVICE)
        return TENON_FAIL(library.status, "no OpenCL loader is installed (%s)", library.problem);
    if (library.status)
        return TENON_FAIL(library.status, "the OpenCL loader does not load: %s", library.problem);
    if (library.missing)
        return TENON_FAIL(TENON_ERROR_DRIVER, LIBRARY " lacks %s: it is older than OpenCL 1.2",
                          library.missing);
    return TENON_OK;
}
