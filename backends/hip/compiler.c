/* Run-time compilation by hipRTC, with the options of rule.cmake. */
#include "backend.h"

#include <tenon/backend/rtc.h>

#include <limits.h>
#include <pthread.h>

#define MAJOR TN_STRING(HIP_VERSION_MAJOR)

/* Before ROCm 5.3, hipRTC is part of the runtime. Behind it stands the code object manager. */
#ifndef HIP_RTC_LIBRARIES
#define HIP_RTC_LIBRARIES "libhiprtc.so." MAJOR, "libamdhip64.so." MAJOR
#define HIP_OLD_MANAGER_LIBRARY "libamd_comgr.so.2"
#define HIP_NEW_MANAGER_LIBRARY "libamd_comgr.so.3"
#endif

enum {
    FIRST_VERSION_WITH_NEW_MANAGER = 60400000
};

typedef struct metadata_node {
    uint64_t handle;
} metadata_node;

static tenon_rtc rtc = {.name = "hipRTC"};
static int (*describe_target)(const char *name, metadata_node *node);
static int (*release_node)(metadata_node node);
static const char *absent;

static bool open_library(const char *name, const tenon_symbol *symbols, size_t count)
{
    tenon_library library;
    char path[PATH_MAX];
    tenon_library_open(&library, name, symbols, count);
    (void)snprintf(path, sizeof path, "%s/%s", HIP_RTC_FOLDER, name);
    if (library.status || library.missing)
        tenon_library_open(&library, path, symbols, count);
    return !library.status && !library.missing;
}

/* Gives the manager's name if it is absent. That name changes within a major version of ROCm, so
 * the installed runtime says which one hipRTC uses. Distributions also pair them otherwise. */
static const char *open_manager(void)
{
    static const char *const names[] = {HIP_OLD_MANAGER_LIBRARY, HIP_NEW_MANAGER_LIBRARY};
    static const tenon_symbol symbols[] = {
        {"amd_comgr_get_isa_metadata", &describe_target, true},
        {"amd_comgr_destroy_metadata", &release_node, true},
    };
    const size_t count = sizeof symbols / sizeof *symbols;
    int version = HIP_VERSION;
    if (driver.hipRuntimeGetVersion)
        (void)driver_version(&version);
    const bool is_new = version >= FIRST_VERSION_WITH_NEW_MANAGER;
    if (open_library(names[is_new], symbols, count) || open_library(names[!is_new], symbols, count))
        return NULL;
    return names[is_new];
}

static void open_libraries(void)
{
    static const char *const names[] = {HIP_RTC_LIBRARIES};
    static const tenon_symbol compiler[] = {
        TENON_RTC_SYMBOLS(rtc, "hiprtc"),
        {"hiprtcGetCodeSize", &rtc.code.size, true},
        {"hiprtcGetCode", &rtc.code.get, true},
    };
    bool found = false;
    for (size_t i = 0; i < sizeof names / sizeof *names && !found; ++i)
        found = open_library(names[i], compiler, sizeof compiler / sizeof *compiler);
    absent = found ? open_manager() : names[0];
}

static tenon_status identify(const tenon_compile_job *job)
{
    static const char *const variables[] = {"HIPRTC_COMPILE_OPTIONS_APPEND",
                                            "HIPRTC_LINK_OPTIONS_APPEND",
                                            "AMD_COMGR_DRIVER_OPTIONS_APPEND",
                                            "HIP_DEVICE_LIB_PATH",
                                            "HIP_PATH",
                                            "ROCM_PATH",
                                            "CPATH",
                                            "CPLUS_INCLUDE_PATH",
                                            NULL};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, open_libraries);
    if (absent)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "%s was not found, or does not load\n"
                          "install ROCm's hipRTC, or build the kernels as a plugin",
                          absent);
    tenon_job_identify_file(job, tenon_rtc_file_of((uintptr_t)rtc.compile));
    tenon_job_identify_file(job, tenon_rtc_file_of((uintptr_t)describe_target));
    tenon_job_identify_variables(job, variables);
    return TENON_OK;
}

/* hipRTC ends the process on a processor or feature that it does not know, so the library that
 * would refuse it is asked first. */
static tenon_status check_target(const tenon_compile_job *job, const char *tag)
{
    for (const char *const *option = job->options; *option; ++option) {
        if (strstr(*option, "-arch") || strstr(*option, "-mcpu") || strstr(*option, "-target"))
            return TENON_REFUSE(
                "the compiler option %s chooses a target; the options' arch does that", *option);
    }
    char name[192];
    metadata_node node;
    (void)snprintf(name, sizeof name, "amdgcn-amd-amdhsa--%s", tag);
    if (describe_target(name, &node) != 0)
        return TENON_FAIL(TENON_ERROR_UNSUPPORTED,
                          "the installed hipRTC does not know the target %s\n"
                          "install a later ROCm, or build the kernels as a plugin",
                          tag);
    (void)release_node(node);
    return TENON_OK;
}

static tenon_status compile(const tenon_compile_job *job)
{
    /* The programs of early versions share state with no lock. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const char *tag = job->tag ? job->tag : job->device_arch;
    char architecture[192];
    (void)snprintf(architecture, sizeof architecture, "--offload-arch=%s", tag);
    /* Contraction is the default. rule.cmake says why it must not be asked for. */
    const char *const before[] = {"-std=c++17", "-O3", job->contract ? NULL : "-ffp-contract=off",
                                  NULL};
    const char *const after[] = {architecture,
                                 strstr(tag, "-generic") ? "-mcode-object-version=6" : NULL, NULL};
    void *program = NULL;
    pthread_mutex_lock(&lock);
    tenon_status status = check_target(job, tag);
    if (!status)
        status = tenon_rtc_compile(&rtc, job, before, after, &program);
    if (!status) {
        status = tenon_rtc_give(job, TENON_OUTPUT_IMAGE, rtc.code, program);
        (void)rtc.destroy(&program);
    }
    pthread_mutex_unlock(&lock);
    tenon_job_give_string(job, TENON_OUTPUT_TAG, tag);
    return status;
}

const tenon_compiler compiler_extension = {
    .header = TENON_TABLE(tenon_compiler, TENON_COMPILER_MAJOR, 0),
    .entries = "direct",
    .headers = tenon_embedded_headers,
    .more_headers = tenon_rtc_standard_headers,
    .identify = identify,
    .compile = compile,
};
