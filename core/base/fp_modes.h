/* A thread's floating-point modes: rounding, flushing of denormals, and traps.
 *
 * Compilers and drivers are written for the default modes. With a trap enabled they die of SIGFPE,
 * with another rounding they fold constants wrongly, and threads that they start inherit both.
 * Some also change the modes, as does loading a library that was linked with -Ofast. */
#ifndef CORE_BASE_FP_MODES_H
#define CORE_BASE_FP_MODES_H

#include <stdint.h>

typedef uint64_t fp_modes;

#if defined(__x86_64__)

/* The x87 control word above MXCSR. MXCSR's sticky exception flags are no mode, and are left out.
 */
enum {
    FP_DEFAULT_MODES = 0x037f1f80,
    FP_STICKY_FLAGS = 0x3f
};

static inline fp_modes fp_modes_get(void)
{
    uint16_t x87;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    return (fp_modes)x87 << 16 | (__builtin_ia32_stmxcsr() & ~(uint32_t)FP_STICKY_FLAGS);
}

static inline void fp_modes_set(fp_modes modes)
{
    const uint16_t x87 = (uint16_t)(modes >> 16);
    uint16_t raised;
    __asm__ volatile("fnstsw %0" : "=m"(raised));
    /* The x87 unit would trap on a flag that was raised while its trap was off. */
    if (raised & ~x87 & FP_STICKY_FLAGS)
        __asm__ volatile("fnclex");
    const uint32_t sse = (uint16_t)modes | (__builtin_ia32_stmxcsr() & FP_STICKY_FLAGS);
    __asm__ volatile("fldcw %0\n\tldmxcsr %1" : : "m"(x87), "m"(sse) : "memory");
}

#elif defined(__aarch64__)

enum {
    FP_DEFAULT_MODES = 0
};

static inline fp_modes fp_modes_get(void)
{
    fp_modes modes;
    __asm__ volatile("mrs %0, fpcr" : "=r"(modes));
    return modes;
}

static inline void fp_modes_set(fp_modes modes)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(modes) : "memory");
}

#else /* Other processors keep the application's modes. */

enum {
    FP_DEFAULT_MODES = 0
};

static inline fp_modes fp_modes_get(void)
{
    return FP_DEFAULT_MODES;
}

static inline void fp_modes_set(fp_modes modes)
{
    (void)modes;
}

#endif

/* Sets the default modes, and gives those that the thread had. */
static inline fp_modes fp_modes_enter(void)
{
    const fp_modes before = fp_modes_get();
    if (__builtin_expect(before != FP_DEFAULT_MODES, 0))
        fp_modes_set(FP_DEFAULT_MODES);
    return before;
}

static inline void fp_modes_restore(const fp_modes *before)
{
    if (__builtin_expect(fp_modes_get() != *before, 0))
        fp_modes_set(*before);
}

/* Runs the rest of the enclosing block in the default modes. However the block is left, and
 * whatever it did to the modes, the thread then has its own again. */
#define USE_DEFAULT_FP_MODES()                                                       \
    __attribute__((cleanup(fp_modes_restore), unused)) const fp_modes modes_before = \
        fp_modes_enter()

/* Gives the value of a call of a backend's slot. Every call that can reach a driver goes through
 * this, or through with_compiler_stack of base/stack.h. */
#define CALL_BACKEND(call)      \
    __extension__({             \
        USE_DEFAULT_FP_MODES(); \
        call;                   \
    })

#endif
