#include "processor.h"

#include <stdio.h>

#if defined(__x86_64__)

#include <cpuid.h>
#include <stdbool.h>
#include <string.h>

enum {
    SAVES_YMM = 0x06,
    SAVES_ZMM = 0xe0
};

/* What each level of the psABI adds to the one before. */
static const struct {
    const char *tag;
    cpu_features adds;
} levels[] = {
    {"x86-64-v2",
     {.basic = bit_SSE3 | bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT | bit_CMPXCHG16B,
      .extended = bit_LAHF_LM}},
    {"x86-64-v3",
     {.basic = bit_AVX | bit_F16C | bit_FMA | bit_MOVBE | bit_OSXSAVE,
      .structured = bit_AVX2 | bit_BMI | bit_BMI2,
      .extended = bit_LZCNT,
      .saved = SAVES_YMM}},
    {"x86-64-v4",
     {.structured = bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL,
      .saved = SAVES_ZMM}},
};

static bool has_all(cpu_features has, cpu_features needs)
{
    return !((needs.basic & ~has.basic) | (needs.structured & ~has.structured) |
             (needs.extended & ~has.extended) | (needs.saved & ~has.saved));
}

const char *cpu_features_tag(cpu_features features)
{
    const char *tag = "x86-64";
    for (size_t i = 0; i < sizeof levels / sizeof *levels && has_all(features, levels[i].adds); ++i)
        tag = levels[i].tag;
    return tag;
}

typedef struct registers {
    uint32_t eax, ebx, ecx, edx;
} registers;

/* All zero where the processor lacks the leaf. */
static registers read_leaf(uint32_t leaf)
{
    registers read = {0};
    (void)__get_cpuid_count(leaf, 0, &read.eax, &read.ebx, &read.ecx, &read.edx);
    return read;
}

const char *cpu_processor_tag(void)
{
    cpu_features features = {
        .basic = read_leaf(1).ecx,
        .structured = read_leaf(7).ebx,
        .extended = read_leaf(0x80000001).ecx,
    };
    if (features.basic & bit_OSXSAVE)
        __asm__ volatile("xgetbv" : "=a"(features.saved) : "c"(0) : "edx");
    return cpu_features_tag(features);
}

void cpu_processor_name(char *name, size_t size)
{
    const registers leaves[] = {read_leaf(0x80000002), read_leaf(0x80000003),
                                read_leaf(0x80000004)};
    char brand[sizeof leaves + 1] = "";
    memcpy(brand, leaves, sizeof leaves);
    for (size_t end = strlen(brand); end > 0 && brand[end - 1] == ' '; --end)
        brand[end - 1] = '\0';
    (void)snprintf(name, size, "%s", *brand ? brand + strspn(brand, " ") : "x86-64 processor");
}

#else

const char *cpu_processor_tag(void)
{
    return "armv8-a";
}

void cpu_processor_name(char *name, size_t size)
{
    (void)snprintf(name, size, "64-bit Arm processor");
}

#endif
