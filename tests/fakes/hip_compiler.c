/* Stands in for hipRTC, and for each soname of the code object manager. Nothing succeeds, and a
 * manager that is asked about a target leaves its own name in FAKE_HIP_ASKED. */
#include <stdlib.h>

#define FAILS(name) \
    int name(void); \
    int name(void)  \
    {               \
        return 1;   \
    }

FAILS(hiprtcCreateProgram)
FAILS(hiprtcCompileProgram)
FAILS(hiprtcDestroyProgram)
FAILS(hiprtcGetErrorString)
FAILS(hiprtcGetProgramLogSize)
FAILS(hiprtcGetProgramLog)
FAILS(hiprtcGetCodeSize)
FAILS(hiprtcGetCode)
FAILS(amd_comgr_destroy_metadata)

int amd_comgr_get_isa_metadata(const char *target, void *node);
int amd_comgr_get_isa_metadata(const char *target, void *node)
{
    (void)target, (void)node;
    (void)setenv("FAKE_HIP_ASKED", LIBRARY, 1);
    return 1;
}
