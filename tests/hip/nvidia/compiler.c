/* hipRTC for the NVIDIA platform: NVRTC under hipRTC's names, taking the options that the backend
 * gives clang. */
#include <nvrtc.h>
#include <stdio.h>
#include <string.h>

#define FORWARD(result, name, theirs, parameters, arguments) \
    result hiprtc##name parameters                           \
    {                                                        \
        return nvrtc##theirs arguments;                      \
    }

FORWARD(int, CreateProgram, CreateProgram,
        (nvrtcProgram * program, const char *source, const char *name, int count,
         const char *const *texts, const char *const *names),
        (program, source, name, count, texts, names))
FORWARD(int, DestroyProgram, DestroyProgram, (nvrtcProgram * program), (program))
FORWARD(const char *, GetErrorString, GetErrorString, (nvrtcResult result), (result))
FORWARD(int, GetProgramLogSize, GetProgramLogSize, (nvrtcProgram program, size_t *size),
        (program, size))
FORWARD(int, GetProgramLog, GetProgramLog, (nvrtcProgram program, char *log), (program, log))
FORWARD(int, GetCodeSize, GetCUBINSize, (nvrtcProgram program, size_t *size), (program, size))
FORWARD(int, GetCode, GetCUBIN, (nvrtcProgram program, char *code), (program, code))

int hiprtcCompileProgram(nvrtcProgram program, int count, const char *const *options)
{
    static const char target[] = "--offload-arch=";
    char architecture[64] = "";
    const char *translated[64] = {
        architecture,
        "--device-as-default-execution-space",
        "-D__HIPCC_RTC__",
        "-D__HIP_PLATFORM_NVIDIA__",
        "-DINFINITY=__builtin_bit_cast(float,0x7f800000)",
        "-DNAN=__builtin_bit_cast(float,0x7fc00000)",
        "-D__builtin_offsetof(type,member)=((unsigned long)__INTADDR__(&((type*)0)->member))",
        ("-D__shfl_down(word,distance)=__shfl_down_sync(blockDim.x-threadIdx.x/32*32<32?"
         "~(~0U<<blockDim.x%32):~0U,word,distance)"),
    };
    int used = 8;
    for (int i = 0; i < count && used < 64; ++i) {
        if (strncmp(options[i], target, strlen(target)) == 0)
            (void)snprintf(architecture, sizeof architecture, "-arch=%s",
                           options[i] + strlen(target));
        else if (strcmp(options[i], "-ffp-contract=off") == 0)
            translated[used++] = "-fmad=false";
        else if (strcmp(options[i], "-std=c++17") == 0) /* in which clang has designators too */
            translated[used++] = "-std=c++20";
        else if (strcmp(options[i], "-O3") != 0)
            translated[used++] = options[i];
    }
    return nvrtcCompileProgram(program, used, translated);
}

/* NVRTC refuses an unknown target by itself. */
int amd_comgr_get_isa_metadata(const char *name, unsigned long *node)
{
    *node = 0;
    return !strstr(name, "--sm_");
}

int amd_comgr_destroy_metadata(unsigned long node)
{
    return node != 0;
}
