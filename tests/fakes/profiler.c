/* A profiler that writes down the ranges that it is told of. It is built as a tool for NVTX to
 * load, or in the place of ROCTx. */
#include "fake_profiler.h"

#include <stdio.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

EXPORTED char fake_ranges[FAKE_RANGES_BYTES];

/* A range's number is where its name starts in the text. */
static uint64_t begin(const char *name)
{
    const size_t used = strlen(fake_ranges);
    (void)snprintf(fake_ranges + used, sizeof fake_ranges - used, "(%s ", name);
    return used + 1;
}

static void end(uint64_t range)
{
    const size_t used = strlen(fake_ranges);
    const char initial = fake_ranges[range];
    (void)snprintf(fake_ranges + used, sizeof fake_ranges - used, "%c) ", initial);
}

#ifdef FAKE_NVTX
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

EXPORTED int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table);
int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get_table)
{
    const NvtxExportTableCallbacks *callbacks = get_table(NVTX_ETID_CALLBACKS);
    NvtxFunctionTable slots = NULL;
    unsigned count = 0;
    if (!callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &slots, &count))
        return 0;
    *slots[NVTX_CBID_CORE_RangeStartA] = (NvtxFunctionPointer)begin;
    *slots[NVTX_CBID_CORE_RangeEnd] = (NvtxFunctionPointer)end;
    return 1;
}
#else
EXPORTED __typeof__(begin) roctxRangeStartA __attribute__((alias("begin")));
EXPORTED __typeof__(end) roctxRangeStop __attribute__((alias("end")));
#endif
