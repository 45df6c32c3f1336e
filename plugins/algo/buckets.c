#include "buckets.h"

#include "types.h"

enum {
    WHOLE_KEYS = 2048,    /* up to here, one thread is done before a team could be */
    FEW_THREADS = 4,      /* and it is up to twice as many keys, with no more threads than this */
    RUN_KEYS = 256,       /* a run is a multiple of this */
    BUCKET_KEYS = 128,    /* smaller buckets would cost more to gather than to sort */
    CACHED_KEYS = 16384,  /* larger buckets would not stay in a core's cache */
    BUCKETS_A_THREAD = 8, /* more even the work out, but cost each key more comparisons */
    KEYS_A_SAMPLE = 256,
    MOST_SAMPLED = 16 /* for each bucket; more even the buckets out, but one thread sorts them */
};

tenon_status sort_by_buckets(const sorting *sort)
{
    algo_call *call = sort->call;
    const int64_t threads = compute_units(sort);
    if (sort->count <= WHOLE_KEYS * (threads <= FEW_THREADS ? 2 : 1) || threads == 1) {
        TRY_LAUNCH(call, KERNEL_SORT_WHOLE, NO_SUFFIX, tenon_groups(1, 1), sort->count,
                   BITS(sort->bits), CODING(sort->coding), ELEMENTS_FROM(sort, 0));
        return TENON_OK;
    }

    const int64_t wanted = tn_max(BUCKETS_A_THREAD * threads, sort->count / CACHED_KEYS);
    int32_t buckets = 1;
    while (buckets < ALGO_MOST_BUCKETS && buckets < tn_min(wanted, sort->count / BUCKET_KEYS))
        buckets *= 2;
    const int32_t sample =
        buckets * (int32_t)tn_min((int64_t)MOST_SAMPLED, 3 + sort->count / buckets / KEYS_A_SAMPLE);
    const algo_runs cut = cut_into_runs(sort->count, RUN_KEYS, threads);
    tenon_buffer splitters, classes, starts, scratch_keys, scratch_values;
    TRY(call_borrow(call, "algo splitters", TENON_U64, 2 * (int64_t)sample, &splitters));
    TRY(call_borrow(call, "algo classes", TENON_U8, sort->count, &classes));
    TRY(call_borrow(call, "algo class starts", TENON_I64, cut.runs * ALGO_STARTS(buckets),
                    &starts));
    TRY(call_borrow(call, "algo scratch keys", TENON_U32, sort->keys[0].count, &scratch_keys));
    TRY(call_borrow(call, "algo scratch values", TENON_U32, sort->values[0].count,
                    &scratch_values));
    TRY_LAUNCH(call, KERNEL_CHOOSE_SPLITTERS, NO_SUFFIX, tenon_groups(1, 1), sort->count, buckets,
               sample, BITS(sort->bits), CODING(sort->coding), sort->keys[0], as_words(splitters));
    TRY_LAUNCH_RUNS(call, KERNEL_DEAL, NO_SUFFIX, cut, buckets, BITS(sort->bits),
                    CODING(sort->coding), as_words(splitters), classes, starts,
                    ELEMENTS_FROM(sort, 0));
    TRY_LAUNCH_RUNS(call, KERNEL_SORT_BUCKETS, NO_SUFFIX, cut, buckets, BITS(sort->bits),
                    CODING(sort->coding), starts, ELEMENTS_FROM(sort, 0), scratch_keys,
                    scratch_values);
    return TENON_OK;
}
