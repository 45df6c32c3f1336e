/* All that differs between instruction sets. */
#ifndef CPU_PROCESSOR_H
#define CPU_PROCESSOR_H

#include <stddef.h>
#include <stdint.h>

/* The highest tag that both the processor and the operating system support. */
const char *cpu_processor_tag(void);

void cpu_processor_name(char *name, size_t size);

#if defined(__x86_64__)

/* What the cpuid and xgetbv instructions report. */
typedef struct cpu_features {
    uint32_t basic;      /* leaf 1, ecx */
    uint32_t structured; /* leaf 7, ebx */
    uint32_t extended;   /* leaf 0x80000001, ecx */
    uint32_t saved;      /* XCR0: the registers that the operating system preserves */
} cpu_features;

const char *cpu_features_tag(cpu_features features);

/* The floating-point modes of a thread: rounding, denormals and traps. Sticky flags are no mode. */
enum {
    CPU_DEFAULT_MODES = 0x1f80,
    CPU_STICKY_FLAGS = 0x3f
};

static inline uint64_t cpu_modes_get(void)
{
    return __builtin_ia32_stmxcsr() & ~(uint32_t)CPU_STICKY_FLAGS;
}

static inline void cpu_modes_set(uint64_t modes)
{
    __builtin_ia32_ldmxcsr((uint32_t)modes | (__builtin_ia32_stmxcsr() & CPU_STICKY_FLAGS));
}

/* A clock that is cheaper than the system's. It only steers scheduling, so a typical rate serves.
 */
static inline uint64_t cpu_ticks(void)
{
    return __builtin_ia32_rdtsc();
}

static inline double cpu_tick_nanoseconds(void)
{
    return 0.4;
}

#elif defined(__aarch64__)

enum {
    CPU_DEFAULT_MODES = 0
};

static inline uint64_t cpu_modes_get(void)
{
    uint64_t modes = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(modes));
    return modes;
}

static inline void cpu_modes_set(uint64_t modes)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(modes) : "memory");
}

static inline uint64_t cpu_ticks(void)
{
    uint64_t ticks = 0;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
}

static inline double cpu_tick_nanoseconds(void)
{
    uint64_t hertz = 0;
    __asm__("mrs %0, cntfrq_el0" : "=r"(hertz));
    return hertz ? 1e9 / (double)hertz : 1;
}

#else
#error "the cpu backend serves x86-64 and 64-bit Arm"
#endif

#endif
