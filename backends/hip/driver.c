#include "driver.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#ifndef HIP_LIBRARY
#define HIP_LIBRARY "libamdhip64.so." TN_STRING(HIP_VERSION_MAJOR)
#endif

enum {
    VERSION_MAJOR_UNIT = 10000000
};

driver_table driver;
static tenon_library library;
static atomic_bool exiting;

static const tenon_meaning meanings[] = {
    {hipErrorOutOfMemory, TENON_ERROR_OUT_OF_MEMORY, NULL},
    {hipErrorNotSupported, TENON_ERROR_UNSUPPORTED, NULL},
    {hipErrorInvalidImage, TENON_ERROR_BAD_PLUGIN, NULL},
    {hipErrorInvalidKernelFile, TENON_ERROR_BAD_PLUGIN, NULL},
    {hipErrorNotFound, TENON_ERROR_BAD_PLUGIN, NULL},
    {hipErrorNoBinaryForGpu, TENON_ERROR_ARCH_MISMATCH,
     "a generic target needs a runtime that is recent enough to know it"},
    {hipErrorDeinitialized, TENON_ERROR_DRIVER, "the process is exiting"},
    {hipErrorECCNotCorrectable, TENON_ERROR_DEVICE_FAULT, NULL},
    {hipErrorIllegalAddress, TENON_ERROR_DEVICE_FAULT, NULL},
    {hipErrorLaunchTimeOut, TENON_ERROR_DEVICE_FAULT, NULL},
    {hipErrorAssert, TENON_ERROR_DEVICE_FAULT, NULL},
    {hipErrorLaunchFailure, TENON_ERROR_DEVICE_FAULT, NULL},
};

static bool is_exiting(void)
{
    return atomic_load_explicit(&exiting, memory_order_relaxed);
}

driver_scope scope_enter(int index)
{
    driver_scope scope = {is_exiting() ? hipErrorDeinitialized : hipSuccess, NO_DEVICE, "a call"};
    int current = index;
    if (index != NO_DEVICE)
        CALL(scope, hipGetDevice, &current);
    if (current != index) {
        CALL(scope, hipSetDevice, index);
        scope.callers_device = scope.result ? NO_DEVICE : current;
    }
    return scope;
}

/* Gives the name of the scope's result if that is a failure, else null. */
static const char *restore(driver_scope *scope)
{
    if (scope->callers_device != NO_DEVICE) {
        const hipError_t result = driver.hipSetDevice(scope->callers_device);
        TENON_CALL(*scope, "hipSetDevice", result);
    }
    if (!scope->result)
        return NULL;
    if (is_exiting())
        return "hipErrorDeinitialized";
    /* The runtime keeps each thread's last failure, which the application would take for its own.
     */
    (void)driver.hipGetLastError();
    return driver.hipGetErrorName(scope->result);
}

tenon_status scope_leave(driver_scope *scope)
{
    const char *failure = restore(scope);
    if (!failure)
        return TENON_OK;
    tenon_error_set("%s failed with %s (%d)", scope->call, failure, (int)scope->result);
    return tenon_meaning_apply(meanings, sizeof meanings / sizeof *meanings, (int)scope->result);
}

void scope_leave_quietly(driver_scope *scope)
{
    const char *failure = restore(scope);
    if (failure)
        tenon_log("hip: %s failed with %s", scope->call, failure);
}

driver_scope scope_enter_to_release(int index, const char *release)
{
    driver_scope scope = scope_enter(index);
    if (scope.result) {
        scope_leave_quietly(&scope);
        scope = scope_enter(index);
    }
    if (scope.result)
        tenon_log("hip: %s was not called, so its object stays with the driver", release);
    return scope;
}

/* A runtime of another major version is opened only to tell a machine that has no AMD GPU, which is
 * absence, from one whose GPU this build cannot use, which is an error. */
static void open_library(void)
{
    static const char *const names[] = {HIP_LIBRARY,        HIP_LIBRARY_FOLDER "/" HIP_LIBRARY,
                                        "libamdhip64.so.7", "libamdhip64.so.6",
                                        "libamdhip64.so.5", "libamdhip64.so"};
#define REQUIRED(name) TENON_SYMBOL(driver, name, true)
#define OPTIONAL(name) TENON_SYMBOL(driver, name, false)
    static const tenon_symbol symbols[] = {DRIVER_FUNCTIONS(REQUIRED, OPTIONAL)};
    library.status = TENON_ERROR_NO_DEVICE;
    for (size_t i = 0; i < sizeof names / sizeof *names && library.status == TENON_ERROR_NO_DEVICE;
         ++i)
        tenon_library_open(&library, names[i], symbols, sizeof symbols / sizeof *symbols);
}

tenon_status driver_version(int *version)
{
    driver_scope scope = scope_enter(NO_DEVICE);
    CALL(scope, hipRuntimeGetVersion, version);
    return scope_leave(&scope);
}

static void note_exit(void)
{
    atomic_store(&exiting, true);
}

/* The runtime does not notice that its own static objects are gone, and would crash. Exit handlers
 * run in reverse order, so one that is registered after it has started runs before they go. */
static void watch_for_exit(void)
{
    (void)atexit(note_exit);
}

static tenon_status no_gpu(void)
{
    static const char *const names[] = {"HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
                                        "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", NULL};
    const bool forbidden = access("/dev/kfd", R_OK | W_OK) != 0 && errno == EACCES;
    tenon_error_set("the HIP runtime finds no AMD GPU%s",
                    forbidden ? "\n  this user may not open /dev/kfd: join its group" : "");
    tenon_error_add_variables(names);
    return TENON_ERROR_NO_DEVICE;
}

static tenon_status lacks_function(void)
{
    return TENON_FAIL(TENON_ERROR_DRIVER, "the HIP runtime lacks %s", library.missing);
}

/* Makes only calls that every version has in the same form. */
static tenon_status count_and_check_version(uint32_t *count)
{
    if (!driver.hipInit || !driver.hipGetDeviceCount || !driver.hipRuntimeGetVersion ||
        !driver.hipGetErrorName || !driver.hipGetLastError)
        return lacks_function();
    int found = 0, version = 0;
    driver_scope scope = scope_enter(NO_DEVICE);
    CALL(scope, hipInit, 0);
    CALL(scope, hipGetDeviceCount, &found);
    CALL(scope, hipRuntimeGetVersion, &version);
    const tenon_status status = scope_leave(&scope);
    /* With no GPU, ROCm 5 answers hipErrorInvalidDevice. */
    if (scope.result == hipErrorNoDevice || scope.result == hipErrorInvalidDevice ||
        (!status && found <= 0))
        return no_gpu();
    if (status)
        return status;
    if (version / VERSION_MAJOR_UNIT != HIP_VERSION_MAJOR)
        return TENON_FAIL(
            TENON_ERROR_DRIVER,
            "the HIP runtime is of ROCm %d, but the hip backend was built for ROCm %d, "
            "whose structs differ\n  rebuild it with the installed ROCm",
            version / VERSION_MAJOR_UNIT, HIP_VERSION_MAJOR);
    *count = (uint32_t)found;
    return library.missing ? lacks_function() : TENON_OK;
}

tenon_status driver_start(uint32_t *count)
{
    static pthread_once_t opened = PTHREAD_ONCE_INIT, started = PTHREAD_ONCE_INIT;
    (void)pthread_once(&opened, open_library);
    if (library.status == TENON_ERROR_NO_DEVICE)
        return TENON_FAIL(library.status,
                          "no HIP runtime is installed (" HIP_LIBRARY " not found)");
    if (library.status)
        return TENON_FAIL(library.status, "the HIP runtime does not load: %s", library.problem);
    const tenon_status status = count_and_check_version(count);
    (void)pthread_once(&started, watch_for_exit);
    return status;
}
