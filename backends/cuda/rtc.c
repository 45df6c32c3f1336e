#include "rtc.h"

#include <cuda.h>
#include <limits.h>
#include <pthread.h>
#include <unistd.h>

static char name[32], file[PATH_MAX];
static tenon_library library;
static rtc_table table = {.common.name = "NVRTC"};

/* `folders` has colons between them. */
static bool find_under(const char *folders, const char *below)
{
    for (; folders && *folders; folders += *folders == ':') {
        const int length = (int)strcspn(folders, ":");
        if (*folders == '/' &&
            snprintf(file, sizeof file, "%.*s%s/%s", length, folders, below, name) < PATH_MAX &&
            access(file, R_OK) == 0)
            return true;
        folders += length;
    }
    *file = '\0';
    return false;
}

/* The toolkit's own major version is the one whose cubins the driver is known to load. */
static void find_file(void)
{
    (void)snprintf(name, sizeof name, "libnvrtc.so.%d%s", CUDA_VERSION / 1000,
                   CUDA_VERSION < 12000 ? ".2" : "");
    const char *const toolkits[] = {secure_getenv("CUDA_HOME"), secure_getenv("CUDA_PATH"),
                                    CUDA_TOOLKIT_FOLDER, "/usr/local/cuda:/opt/cuda"};
    if (find_under(secure_getenv("LD_LIBRARY_PATH"), ""))
        return;
    for (size_t i = 0; i < sizeof toolkits / sizeof *toolkits; ++i) {
        if (find_under(toolkits[i], "/lib64") || find_under(toolkits[i], "/lib"))
            return;
    }
    if (find_under("/usr/lib64:/usr/lib/x86_64-linux-gnu:/usr/lib/aarch64-linux-gnu", ""))
        return;
    /* The dynamic linker knows of further places, but tells only by loading. */
    void *loaded = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (loaded)
        (void)snprintf(file, sizeof file, "%s",
                       tenon_rtc_file_of((uintptr_t)dlsym(loaded, "nvrtcVersion")));
}

tenon_status rtc_find(const char **path)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, find_file);
    *path = file;
    if (*file)
        return TENON_OK;
    return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                      "%s was not found\ninstall NVRTC, and set CUDA_HOME or LD_LIBRARY_PATH, or "
                      "build the kernels as a plugin",
                      name);
}

/* NVRTC opens this by its name alone, which fails in a folder that the dynamic linker does not
 * know. */
static void load_builtins(void)
{
    char path[PATH_MAX + 64];
    const char *slash = strrchr(file, '/');
    (void)snprintf(path, sizeof path, "%.*slibnvrtc-builtins.so.%d.%d",
                   slash ? (int)(slash + 1 - file) : 0, file, table.major, table.minor);
    (void)dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

static void load_file(void)
{
    int (*version)(int *, int *) = NULL;
    int (*count_capabilities)(int *) = NULL;
    int (*list_capabilities)(int *) = NULL;
    const tenon_symbol symbols[] = {
        TENON_RTC_SYMBOLS(table.common, "nvrtc"),
        {"nvrtcGetCUBINSize", &table.common.code.size, true},
        {"nvrtcGetCUBIN", &table.common.code.get, true},
        {"nvrtcGetPTXSize", &table.ptx.size, true},
        {"nvrtcGetPTX", &table.ptx.get, true},
        {"nvrtcVersion", &version, true},
        {"nvrtcGetNumSupportedArchs", &count_capabilities, true},
        {"nvrtcGetSupportedArchs", &list_capabilities, true},
    };
    tenon_library_open(&library, file, symbols, sizeof symbols / sizeof *symbols);
    if (library.status || library.missing || !version || !count_capabilities || !list_capabilities)
        return;
    int count = 0;
    (void)version(&table.major, &table.minor);
    if (count_capabilities(&count) == 0 && count < RTC_MAX_CAPABILITIES)
        (void)list_capabilities(table.capabilities);
    load_builtins();
    tenon_log("cuda: loaded NVRTC %d.%d from %s", table.major, table.minor, file);
}

tenon_status rtc_load(const rtc_table **loaded)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const char *path = NULL;
    const tenon_status status = rtc_find(&path);
    if (status)
        return status;
    (void)pthread_once(&once, load_file);
    if (library.status)
        return TENON_FAIL(TENON_ERROR_DRIVER, "NVRTC does not load: %s", library.problem);
    if (library.missing)
        return TENON_FAIL(TENON_ERROR_DRIVER, "%s lacks %s", path, library.missing);
    *loaded = &table;
    return TENON_OK;
}
