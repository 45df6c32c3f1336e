/* The kernel dialect: one C source for every backend. docs/kernels.md is the guide.
 *
 *     TN_KERNEL(axpy, (int64_t n, double a, TN_GLOBAL const double *x, TN_GLOBAL double *y))
 *     {
 *         TN_FOR(i, n) y[i] += a * x[i];
 *     }
 *
 *   TN_HAS_FP64            1 where double exists, else 0
 *   TN_FN                  declares a static helper function
 *   TN_GLOBAL, TN_LOCAL    qualify what a pointer points to: a buffer, or a TN_SHARED array
 *   TN_CONSTANT            the same for a constant table
 *   TN_RESTRICT            promises that a pointer is the only way to its memory
 *   TN_SHARED              declares an array that the items of a group share
 *   TN_REQUIRE(condition)  at the top of a kernel: what each launch's arguments must satisfy, such
 *                          as tn_count(u) >= nx * ny, which bounds the elements of a buffer
 *   TN_FOR(i, n)           visits each i in [0, n) once, in any order; outermost in a kernel
 *   TN_GROUPS(g, n)        visits each group once; outermost, and each group ends in a barrier
 *   TN_ITEMS(i, m)         inside TN_GROUPS, visits each item of the group once
 *   ..._2D(i, j, ni, nj), ..._3D(i, j, k, ni, nj, nk)   the same over a box; i varies fastest
 *   TN_FOR_SIMD, TN_ITEMS_SIMD   the same, with a promise that none writes what another uses
 *   tn_barrier()           between item loops, makes each item's writes visible to its group
 *   tn_await_inputs()      before any use of memory, lets a graph start the kernel early; outermost
 *                          loops begin with it, no result depends on it, and a dialect may omit it
 *
 * A kernel that begins with TN_GROUP_SIZE(size) may also use TN_PER_ITEM variables, TN_LANES, and
 * the collectives of kernel/cooperation.h. TN_HAS_COOPERATION is 1 if the dialect is built on one
 * of the two headers named below, which that needs.
 *
 * Item loops and barriers may also stand in a helper, which is then called where they could stand.
 * The rest is described in kernel/: arithmetic.h, atomics.h, functions.h, marks.h, messages.h and
 * reduce.h. Random numbers have a header of their own, <tenon/kernel/random.h>.
 *
 * A backend's build rule defines TN_DEVICE and puts the backend's tn_dialect.h on the include path.
 * That header supplies all of the above, and:
 *
 *   the types and limits of <stdint.h> and <float.h>, INFINITY and NAN
 *   TN_KERNEL_HEAD(name, parameters)   begins the definition of a kernel
 *   TN_RECORD_STORAGE      the storage class of a constant string that the generator can find
 *   TN_STATIC_ASSERT(condition, text)
 *   TN_TYPE_OF(value)      the value's type, without qualifiers
 *   TN_REDUCE, and TN_HOST_FENCE(), which makes a thread's earlier writes reach the host first
 *   the maths functions that kernel/arithmetic.h lists, and the macros that kernel/atomics.h lists
 *
 * Little of that needs writing. dialect/threads.h has it all for C on host threads, dialect/warps.h
 * most of it for C++ on a GPU, and dialect/grid.h the loops for any grid. A dialect may list
 * in TN_RESERVED_NAMES the words that its macros use and an author's variable must not hide. One
 * that checks bounds may define all of these, which the front end then adds to a source:
 *
 *   TN_PRIVATE_OBJECT(variable, name)   a statement after declaring what a pointer may reach
 *   TN_PRIVATE_GAP(gap, array)          the same for 64 unused bytes beside a private array
 *   TN_INLINED                          the attribute before a helper that lacks TN_FN
 *   TN_SUBSCRIPT(pointer, index)        the index in p[i] or *(p + i), unless p is TN_GLOBAL
 *
 * Without TN_DEVICE this header gives an application TN_STRUCT, TN_FN, TN_HAS_FP64, the pointer
 * qualifiers and the arithmetic, so that one header can hold structs and helpers for both sides. */
#ifndef TENON_KERNEL_H
#define TENON_KERNEL_H

#ifndef TN_DEVICE
#include <tenon/kernel/host.h>
#else

#include <tn_dialect.h>

#ifndef TN_CONSTANT
#define TN_CONSTANT
#endif
#ifndef tn_await_inputs
#define tn_await_inputs() ((void)0)
#endif

/* The front end takes it out. It is left only in a source that is compiled as it was written. */
#ifndef TN_REQUIRE
#define TN_REQUIRE(...) TN_REQUIRE_is_only_for_portable_sources
#endif

#include <tenon/kernel/types.h>

#include <tenon/kernel/arithmetic.h>
#include <tenon/kernel/atomics.h>
#include <tenon/kernel/marks.h>
#include <tenon/kernel/messages.h>
#include <tenon/kernel/reduce.h>

/* The front end defines this for a source that uses any of them, so no other pays to read them. */
#ifdef TN_WITH_FUNCTIONS
#include <tenon/kernel/functions.h>
#endif

#if defined(TN_ITEM_INDEX) || defined(TN_WHOLE)
#define TN_HAS_COOPERATION 1
#else
#define TN_HAS_COOPERATION 0
#endif

/* Likewise for a source with TN_GROUP_SIZE, which the front end takes out, as it does TN_PER_ITEM
 * and TN_LANES. They are left only in a source that is compiled as it was written. */
#ifdef TN_WITH_COOPERATION_
#include <tenon/kernel/cooperation.h>
#endif
#define TN_GROUP_SIZE(...) TN_GROUP_SIZE_is_only_for_portable_sources

/* Declares a kernel. `parameters` is a parenthesised list of named parameters, each of them
 *   - a scalar: int8_t to int64_t, uint8_t to uint64_t, float, double, tn_c64 or tn_c128;
 *   - a struct declared with TN_STRUCT;
 *   - a TN_GLOBAL pointer to one of those, to const if the kernel only reads; or
 *   - a TN_RESULT(type).
 * Any other spelling fails the build. Both arguments may come from macros. */
#define TN_KERNEL(name, parameters)     \
    TN_RECORD(kernel, name, parameters) \
    TN_KERNEL_HEAD(name, parameters)

/* Declares a struct that may be an argument or a buffer's element. Its members are scalars, earlier
 * structs, and arrays of those:
 *
 *     TN_STRUCT(particle, (double position[3]; float mass; int32_t id;));
 */
#define TN_STRUCT(name, members)                                      \
    typedef struct name {                                             \
        TN_UNWRAP members                                             \
    } name;                                                           \
    TN_RECORD(struct, name, members)                                  \
    TN_DECLARE_RESULT(name);                                          \
    struct TN_PASTE(tn_padded_, name) {                               \
        int8_t narrow;                                                \
        int64_t wide;                                                 \
    };                                                                \
    TN_STATIC_ASSERT(sizeof(struct TN_PASTE(tn_padded_, name)) == 16, \
                     "a TN_STRUCT cannot be packed: its layout must be the host's")

/* A record is a declaration as a string, after macro expansion. The generator finds records in
 * preprocessed text or in a compiled image, so what it reads is what the compiler saw. */
#ifdef TN_RECORDS
#define TN_RECORD(kind, name, list)                                \
    TN_RECORD_STORAGE char TN_PASTE(tn_record_##kind##_, name)[] = \
        "tenon-record " #kind                                      \
        " " TN_STRING(name) " " TN_STRING(list) " " TN_STRING(__LINE__) " " __FILE__;
#else
#define TN_RECORD(kind, name, list)
#endif

#endif
#endif
