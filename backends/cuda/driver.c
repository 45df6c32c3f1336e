#include "driver.h"

#include <pthread.h>

/* The unversioned name is often the toolkit's stub. */
#define LIBRARY "libcuda.so.1"

driver_table driver;
static tenon_library library;

static const tenon_meaning meanings[] = {
    {CUDA_ERROR_OUT_OF_MEMORY, TENON_ERROR_OUT_OF_MEMORY, NULL},
    {CUDA_ERROR_NOT_SUPPORTED, TENON_ERROR_UNSUPPORTED, NULL},
    {CUDA_ERROR_INVALID_IMAGE, TENON_ERROR_BAD_PLUGIN, NULL},
    {CUDA_ERROR_INVALID_PTX, TENON_ERROR_BAD_PLUGIN, NULL},
    {CUDA_ERROR_NO_BINARY_FOR_GPU, TENON_ERROR_ARCH_MISMATCH, NULL},
    {CUDA_ERROR_UNSUPPORTED_PTX_VERSION, TENON_ERROR_DRIVER,
     "update the driver, or build for an sm_ tag instead"},
    {CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, TENON_ERROR_DRIVER,
     LIBRARY " and the kernel module differ in version; after an update, reboot"},
    {CUDA_ERROR_DEVICE_UNAVAILABLE, TENON_ERROR_DRIVER,
     "the GPU's compute mode may reserve it for another process"},

    /* These stick to the context: every later call in it gives the same result. */
    {CUDA_ERROR_ECC_UNCORRECTABLE, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_NVLINK_UNCORRECTABLE, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_ILLEGAL_ADDRESS, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_LAUNCH_TIMEOUT, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_ASSERT, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_HARDWARE_STACK_ERROR, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_ILLEGAL_INSTRUCTION, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_MISALIGNED_ADDRESS, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_INVALID_ADDRESS_SPACE, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_INVALID_PC, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_LAUNCH_FAILED, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_EXTERNAL_DEVICE, TENON_ERROR_DEVICE_FAULT, NULL},
#if CUDA_VERSION >= 12080
    {CUDA_ERROR_CONTAINED, TENON_ERROR_DEVICE_FAULT, NULL},
    {CUDA_ERROR_TENSOR_MEMORY_LEAK, TENON_ERROR_DEVICE_FAULT, NULL},
#endif
};

static const char *explain(__typeof__(cuGetErrorName) *get, CUresult result)
{
    const char *text = NULL;
    return get && get(result, &text) == CUDA_SUCCESS && text ? text : "unknown";
}

tenon_status driver_fail(const char *call, CUresult result)
{
    /* By then the driver no longer names its errors. */
    if (result == CUDA_ERROR_DEINITIALIZED)
        return TENON_FAIL(TENON_ERROR_DRIVER, "the driver has shut down: the process is exiting");
    tenon_error_set("%s failed with %s (%d): %s", call, explain(driver.cuGetErrorName, result),
                    (int)result, explain(driver.cuGetErrorString, result));
    return tenon_meaning_apply(meanings, sizeof meanings / sizeof *meanings, (int)result);
}

void scope_leave_quietly(driver_scope *scope)
{
    scope_restore(scope);
    if (scope->result)
        tenon_log("cuda: %s failed with %s", scope->call,
                  explain(driver.cuGetErrorName, scope->result));
}

driver_scope scope_enter_to_release(CUcontext context, const char *release)
{
    driver_scope scope = scope_enter(context);
    if (scope.result) {
        scope_leave_quietly(&scope);
        scope = scope_enter(context);
    }
    if (scope.result)
        tenon_log("cuda: %s was not called, so its object stays with the driver", release);
    return scope;
}

static void open_library(void)
{
#define REQUIRED(name) TENON_SYMBOL(driver, name, true)
#define OPTIONAL(name) TENON_SYMBOL(driver, name, false)
#define ORIGINAL(name) {#name, &driver.name, true},
    static const tenon_symbol symbols[] = {DRIVER_FUNCTIONS(REQUIRED, OPTIONAL, ORIGINAL)};
    tenon_library_open(&library, LIBRARY, symbols, sizeof symbols / sizeof *symbols);
}

static tenon_status with_visibility(tenon_status status)
{
    static const char *const names[] = {"CUDA_VISIBLE_DEVICES", "NVIDIA_VISIBLE_DEVICES", NULL};
    tenon_error_add_variables(names);
    return status;
}

static tenon_status no_gpu(void)
{
    return with_visibility(TENON_FAIL(TENON_ERROR_NO_DEVICE, "the NVIDIA driver finds no GPU"));
}

static tenon_status initialise(void)
{
    /* Absence comes first: an old stub, or an old driver with no GPU, is not a broken driver. */
    const CUresult result = driver.cuInit ? driver.cuInit(0) : CUDA_SUCCESS;
    if (result == CUDA_ERROR_STUB_LIBRARY)
        return TENON_FAIL(TENON_ERROR_NO_DEVICE,
                          "the " LIBRARY
                          " that was found is the CUDA toolkit's stub, not a driver\n"
                          "  take the stubs folder out of LD_LIBRARY_PATH");
    if (result == CUDA_ERROR_NO_DEVICE)
        return no_gpu();
    if (result != CUDA_SUCCESS) {
        (void)driver_fail("cuInit", result);
        /* A visibility variable that names a GPU twice gives this result. */
        return result == CUDA_ERROR_INVALID_DEVICE ? with_visibility(TENON_ERROR_DRIVER)
                                                   : TENON_ERROR_DRIVER;
    }
    if (library.missing)
        return TENON_FAIL(TENON_ERROR_DRIVER, LIBRARY " lacks %s: update the NVIDIA driver",
                          library.missing);
    return TENON_OK;
}

tenon_status driver_start(uint32_t *count)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, open_library);
    if (library.status == TENON_ERROR_NO_DEVICE)
        return TENON_FAIL(library.status, "no NVIDIA driver is installed (%s)", library.problem);
    if (library.status)
        return TENON_FAIL(library.status, "the NVIDIA driver does not load: %s", library.problem);
    tenon_status status = initialise();
    if (status)
        return status;

    driver_scope scope = {0};
    int found = 0, version = 0;
    CALL(scope, cuDeviceGetCount, &found);
    CALL(scope, cuDriverGetVersion, &version);
    status = scope_leave(&scope);
    if (status)
        return status;
    if (found <= 0)
        return no_gpu();
    /* A toolkit's images load in every driver of its major version, and in later ones. */
    if (version / 1000 < CUDA_VERSION / 1000)
        return TENON_FAIL(TENON_ERROR_DRIVER,
                          "the NVIDIA driver supports CUDA %d.%d, but the cuda backend was built "
                          "with CUDA %d.%d\n  update the driver, or rebuild with its toolkit",
                          version / 1000, version % 1000 / 10, CUDA_VERSION / 1000,
                          CUDA_VERSION % 1000 / 10);
    *count = (uint32_t)found;
    return TENON_OK;
}
