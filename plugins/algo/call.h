/* One call into the plugin: its kernels, its temporaries, and how its work is cut up. */
#ifndef ALGO_CALL_H
#define ALGO_CALL_H

#include <tenon/algo.h>

#include "contract.h"

#include <stdbool.h>

#define TRY TENON_TRY
#define REFUSE TENON_REFUSE

typedef enum algo_kernel {
    KERNEL_CLEAR,
    KERNEL_TOTAL,
    KERNEL_SCAN,
    KERNEL_SCAN_ONCE,
    KERNEL_SURVEY_SEGMENTS,
    KERNEL_SEGMENTS,
    KERNEL_COUNT_DIGITS,
    KERNEL_SCATTER,
    KERNEL_SCATTER_PLAIN,
    KERNEL_SWEEP,
    KERNEL_SORT_ALONE,
    KERNEL_SET_ASIDE,
    KERNEL_PUT_IN_PLACE,
    KERNEL_SORT_WHOLE,
    KERNEL_CHOOSE_SPLITTERS,
    KERNEL_DEAL,
    KERNEL_SORT_BUCKETS,
    KERNEL_COUNT_FLAGS,
    KERNEL_COMPACT,
    KERNEL_HISTOGRAM,
    KERNEL_LOWER_BOUND,
    KERNEL_FILL,
    KERNEL_COUNT
} algo_kernel;

/* What ends a kernel's name. Each 64-bit form follows its 32-bit one. */
typedef enum algo_suffix {
    NO_SUFFIX,
    FOR_U32,
    FOR_U64,
    FOR_F32,
    FOR_F64,
    SUM_U32,
    SUM_U64,
    SUM_F32,
    SUM_F64,
    MAX_U32,
    MAX_U64,
    U32_WITH_U32,
    U64_WITH_U32,
    U32_WITH_U64,
    U64_WITH_U64,
    FEW_U32,
    SUFFIX_COUNT
} algo_suffix;

/* What the plugin keeps for one module. */
typedef struct algo_state {
    tenon_kernel *_Atomic kernels[KERNEL_COUNT][SUFFIX_COUNT]; /* null until first used */
    _Atomic uint32_t mode;                                     /* a tenon_algo_mode */
} algo_state;

typedef struct algo_call {
    tenon_module *module;
    tenon_stream *stream;
    algo_state *state;
    int temporary_count;
    tenon_buffer temporaries[8];
} algo_call;

tenon_status call_begin(algo_call *call, tenon_module *module, tenon_stream *stream);

/* Frees the temporaries. A failure gets the function's name, and spoils a recording. */
tenon_status call_end(algo_call *call, const char *function, tenon_status status);

/* A buffer that lasts until the call ends. */
tenon_status call_borrow(algo_call *call, const char *label, tenon_type type, int64_t count,
                         tenon_buffer *buffer);

tenon_status call_find(const algo_call *call, algo_kernel which, algo_suffix suffix,
                       tenon_kernel **kernel);

/* Launches a kernel, and returns from the caller if that fails. */
#define TRY_LAUNCH(call, which, suffix, ...)                    \
    do {                                                        \
        tenon_kernel *kernel = NULL;                            \
        TRY(call_find(call, which, suffix, &kernel));           \
        TRY(TENON_LAUNCH((call)->stream, kernel, __VA_ARGS__)); \
    } while (0)

/* The same for a kernel that gives each run a group, and takes the runs first. */
#define TRY_LAUNCH_RUNS(call, which, suffix, cut, ...)                    \
    TRY_LAUNCH(call, which, suffix, tenon_groups((cut).runs, ALGO_GROUP), \
               TENON_STRUCT_ARG(algo_runs, &(cut)), __VA_ARGS__)

static inline bool may_look_back(const algo_call *call)
{
#ifdef ALGO_LOOK_BACK
    return call->state->mode == TENON_ALGO_FAST;
#else
    (void)call;
    return false;
#endif
}

static inline int64_t divide_up(int64_t count, int64_t unit)
{
    return count / unit + (count % unit != 0);
}

/* A range of whole groups, since a driver may compile a kernel anew for each size of group. */
static inline tenon_range whole_groups(int64_t visits)
{
    return tenon_items(divide_up(visits, 256) * 256);
}

/* Cuts `count` elements into at least one run and at most `most`, of whole units. */
static inline algo_runs cut_into_runs(int64_t count, int64_t unit, int64_t most)
{
    const int64_t units = count > 0 ? divide_up(count, unit) : 1;
    const int64_t units_each = divide_up(units, most);
    return (algo_runs){count, units_each * unit, divide_up(units, units_each)};
}

#endif
