/* The functions that an instrumented kernel calls, each of which passes on to the backend. This is
 * no header: it is compiled on its own, without instrumentation, and linked into every image. The
 * backend runs one kernel at a time on one thread, so the atomic operations are plain ones. */
#include "tn_checks.h"

__attribute__((visibility("default"))) const tn_checks *TN_CHECKS_SYMBOL;

/* The mark by which the cpu backend's image_check knows the level. */
#define SPELL(text) #text
#define TARGET_MARK(tag) "tenon-cpu-target " SPELL(tag)
__attribute__((used)) static const char target[] = TARGET_MARK(TN_TAG);

#define CHECKS TN_CHECKS_SYMBOL
#define SITE __builtin_return_address(0)
#define CHECK(how, address, bytes) \
    (is_in_frame(__builtin_frame_address(0), address, bytes) ? (void)0 : how(address, bytes, SITE))
#define READS(address, bytes) CHECK(CHECKS->read, address, bytes)
#define WRITES(address, bytes) CHECK(CHECKS->write, address, bytes)
#define UPDATES(p, adds) CHECKS->atomic(p, sizeof *(p), adds, SITE)

/* Whether bytes lie between a hook's frame record and its caller's, and surely in no gap. Most
 * accesses of unoptimised code are to its own variables there, and need not trouble the backend. */
static inline __attribute__((always_inline)) int is_in_frame(void *const *record,
                                                             const volatile void *at, size_t bytes)
{
    const uintptr_t address = (uintptr_t)at, end = (uintptr_t)*record;
    const volatile unsigned char *byte = at;
    return address >= (uintptr_t)(record + 2) && address < end && bytes <= end - address &&
           bytes - 1 < TN_GAP_BYTES && byte[0] != TN_GAP_FILLING &&
           byte[bytes - 1] != TN_GAP_FILLING;
}

/* clang-format off */

/* ---- The dialect's macros ---- */

int64_t tn_loop_begin(int kind, const char *names, int64_t ni, int64_t nj, int64_t nk)
{
    CHECKS->loop_begin(kind, names, (const int64_t[]){ni, nj, nk}, SITE);
    return 0;
}

int64_t tn_check_subscript(const volatile void *p, int64_t index, size_t bytes, const char *name)
{
    CHECKS->subscript(p, index, bytes, name, SITE);
    return index;
}

void tn_declare(const volatile void *p, size_t bytes, const char *name)
{
    CHECKS->declare(p, bytes, name);
}

void tn_declare_gap(const volatile void *gap, const volatile void *array, size_t array_bytes)
{
    CHECKS->declare_gap(gap, array, array_bytes);
}

int64_t tn_loop_next(int kind) { return CHECKS->loop_next(kind); }
int64_t tn_loop_index(int axis) { return CHECKS->loop_index(axis); }
void tn_pass_barrier(void) { CHECKS->barrier(); }
int tn_marks_add(int marks) { return CHECKS->marks_add(marks); }
void tn_marks_restore(const int *marks) { CHECKS->marks_restore(*marks); }

#define ADD(head, T)            \
    head                        \
    {                           \
        UPDATES(p, value != 0); \
        const T old = *p;       \
        *p = old + value;       \
        return old;             \
    }

ADD(float tn_checked_add_float(float *p, float value), float)
ADD(double tn_checked_add_double(double *p, double value), double)

/* ---- ThreadSanitizer's interface ---- */

void __tsan_init(void) {}
void __tsan_func_entry(void *caller) {}
void __tsan_func_exit(void *unused) {}
void __tsan_atomic_thread_fence(int order) {}
void __tsan_atomic_signal_fence(int order) {}
void __tsan_read_range(void *p, size_t bytes) { READS(p, bytes); }
void __tsan_write_range(void *p, size_t bytes) { WRITES(p, bytes); }

#define ALIAS(name) __attribute__((alias(#name)))
#define PLAIN(n)                                                    \
    void __tsan_read##n(void *p) { READS(p, n); }                   \
    void __tsan_write##n(void *p) { WRITES(p, n); }                 \
    void __tsan_unaligned_read##n(void *p) ALIAS(__tsan_read##n);   \
    void __tsan_unaligned_write##n(void *p) ALIAS(__tsan_write##n);

PLAIN(1) PLAIN(2) PLAIN(4) PLAIN(8) PLAIN(16)

#define UPDATE(bits, T, name, adds, next)         \
    T __tsan_atomic##bits##_##name(T *p, T value) \
    {                                             \
        UPDATES(p, adds);                         \
        const T old = *p;                         \
        *p = next;                                \
        return old;                               \
    }

#define ATOMICS(bits, T)                                                            \
    ADD(T __tsan_atomic##bits##_fetch_add(T *p, T value), T)                        \
    UPDATE(bits, T, store, 0, value)                                                \
    UPDATE(bits, T, exchange, 0, value)                                             \
    UPDATE(bits, T, fetch_sub, value != 0, old - value)                             \
    UPDATE(bits, T, fetch_and, 0, old & value)                                      \
    UPDATE(bits, T, fetch_or, 0, old | value)                                       \
    UPDATE(bits, T, fetch_xor, value != 0, old ^ value)                             \
    UPDATE(bits, T, fetch_nand, 0, ~(old & value))                                  \
    T __tsan_atomic##bits##_load(const T *p)                                        \
    {                                                                               \
        UPDATES(p, 0);                                                              \
        return *p;                                                                  \
    }                                                                               \
    T __tsan_atomic##bits##_compare_exchange_val(T *p, T expected, T desired)       \
    {                                                                               \
        UPDATES(p, 0);                                                              \
        const T old = *p;                                                           \
        *p = old == expected ? desired : old;                                       \
        return old;                                                                 \
    }                                                                               \
    int __tsan_atomic##bits##_compare_exchange_strong(T *p, T *expected, T desired) \
    {                                                                               \
        UPDATES(p, 0);                                                              \
        const int is_equal = *p == *expected;                                       \
        *expected = *p;                                                             \
        *p = is_equal ? desired : *p;                                               \
        return is_equal;                                                            \
    }                                                                               \
    int __tsan_atomic##bits##_compare_exchange_weak(T *p, T *expected, T desired)   \
        ALIAS(__tsan_atomic##bits##_compare_exchange_strong);

ATOMICS(8, uint8_t) ATOMICS(16, uint16_t) ATOMICS(32, uint32_t) ATOMICS(64, uint64_t)

/* ---- The C library's functions that reach memory ---- */

/* The pointers are volatile, or the compiler would turn these loops into calls of themselves. */
void *memmove(void *target, const void *source, size_t bytes)
{
    volatile char *to = target;
    const volatile char *from = source;
    READS(from, bytes);
    WRITES(to, bytes);
    for (size_t i = 0; i < bytes; ++i) {
        const size_t at = to < from ? i : bytes - 1 - i;
        to[at] = from[at];
    }
    return target;
}

void *memset(void *target, int value, size_t bytes)
{
    WRITES(target, bytes);
    for (size_t i = 0; i < bytes; ++i)
        ((volatile char *)target)[i] = (char)value;
    return target;
}

void *memcpy(void *, const void *, size_t) ALIAS(memmove);
void *tn_checked_memmove(void *, const void *, size_t) ALIAS(memmove);
void *__tsan_memcpy(void *, const void *, size_t) ALIAS(memmove);
void *__tsan_memmove(void *, const void *, size_t) ALIAS(memmove);
void *tn_checked_memset(void *, int, size_t) ALIAS(memset);
void *__tsan_memset(void *, int, size_t) ALIAS(memset);

/* The linker's --wrap sends a kernel's calls here. */
#define WRAP(T, name, parameters, arguments) \
    T __real_##name parameters;              \
    T __wrap_##name parameters               \
    {                                        \
        WRITES(p, sizeof *p);                \
        return __real_##name arguments;      \
    }

#define MATHS(T, f)                                   \
    WRAP(T, frexp##f, (T x, int *p), (x, p))          \
    WRAP(T, modf##f, (T x, T *p), (x, p))             \
    WRAP(T, remquo##f, (T x, T y, int *p), (x, y, p)) \
    void __real_sincos##f(T x, T *sine, T *cosine);   \
    void __wrap_sincos##f(T x, T *sine, T *cosine)    \
    {                                                 \
        WRITES(sine, sizeof x);                       \
        WRITES(cosine, sizeof x);                     \
        __real_sincos##f(x, sine, cosine);            \
    }

MATHS(float, f) MATHS(double, )

/* ---- UndefinedBehaviorSanitizer's interface ---- */

typedef struct type_descriptor {
    uint16_t kind;
    uint16_t info; /* of an integer: twice the logarithm of its bits, plus 1 if it is signed */
    char name[];
} type_descriptor;

typedef struct fault_data {
    const char *file;
    uint32_t line, column;
    const type_descriptor *types[2];
} fault_data;

/* A value of up to 64 bits is its own handle, and a wider one lies where the handle points. */
static int64_t integer_of(const type_descriptor *type, uintptr_t handle)
{
    const int spare = 64 - (1 << (type->info >> 1));
    if (spare < 0)
        return *(const int64_t *)handle;
    return type->info & 1 ? (int64_t)(handle << spare) >> spare : (int64_t)handle;
}

void __ubsan_handle_out_of_bounds(const fault_data *data, uintptr_t index)
{
    CHECKS->bad_index(data->types[0]->name, integer_of(data->types[1], index), SITE);
}

void __ubsan_handle_divrem_overflow(const fault_data *data, uintptr_t dividend, uintptr_t divisor)
{
    CHECKS->bad_division(integer_of(data->types[0], divisor) == 0, SITE);
}

/* Overflow is instrumented for the sake of INT_MIN / -1, which traps. The rest wrap, as they do on
 * every device. */
void __ubsan_handle_add_overflow(void) {}
void __ubsan_handle_sub_overflow(void) {}
void __ubsan_handle_mul_overflow(void) {}
void __ubsan_handle_negate_overflow(void) {}

/* clang-format on */
