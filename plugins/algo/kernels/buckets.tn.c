/* The sort where workers are host threads. A sample of the keys gives splitters, and each thread
 * orders a run of the elements by the buckets between those. Then one thread gathers each bucket
 * from all runs, and sorts it. So an element changes cores once, and threads seldom write to the
 * same cache line. Keys that equal a splitter are set apart and need no sorting, so repeated keys
 * make no thread's work long. */
#include "digits.h"

#if ALGO_GROUP == 1

#include "span_sort.h"

#define BATCH 8 /* searches that go on side by side */
#define LINE_WORDS 16

TN_FN uint64_t compared_bits(algo_pass pass)
{
    return UINT64_MAX >> (64 - pass.end_bit) >> pass.first_bit << pass.first_bit;
}

/* Few keys, or one thread, need no buckets. */
TN_KERNEL(sort_whole, (int64_t count_, algo_pass pass, algo_coding coding, TN_GLOBAL uint32_t *keys,
                       TN_GLOBAL uint32_t *values, TN_GLOBAL uint32_t *spare_keys,
                       TN_GLOBAL uint32_t *spare_values))
{
    TN_FOR(once, 1) {
        const sides of = {{keys, spare_keys}, {values, spare_values}, compared_bits(pass), coding};
        const part whole = {0, count_, 0};
        for (int64_t i = 0; i < count_; ++i)
            set_element(keys, pass.key_words, i,
                        encoded(pass.key_words, coding, element_at(keys, pass.key_words, i)));
        sort_span(pass, &of, whole);
    }
}

/* `splitters` has room for twice the sample. The last splitter is the greatest key. */
TN_KERNEL(choose_splitters,
          (int64_t count_, int32_t buckets_, int32_t sample_, algo_pass pass, algo_coding coding,
           TN_GLOBAL const uint32_t *keys, TN_GLOBAL uint32_t *splitters))
{
    TN_FOR(once, 1) {
        const algo_pass wide = {0, 64, 2, 0};
        const sides of = {
            {splitters, splitters + 2 * sample_}, {splitters, splitters}, UINT64_MAX, {0, 0, 0}};
        const part whole = {0, sample_, 0};
        for (int64_t i = 0; i < sample_; ++i) {
            /* Multiples of the golden ratio spread evenly, and fall in step with no period. */
            const uint64_t at = tn_mul_hi((uint64_t)i * 0x9e3779b97f4a7c15U, (uint64_t)count_);
            const uint64_t key = element_at(keys, pass.key_words, (int64_t)at);
            WIDE_TARGET(splitters)[i] = encoded(pass.key_words, coding, key) & compared_bits(pass);
        }
        sort_span(wide, &of, whole);
        for (int64_t b = 1; b < buckets_; ++b)
            WIDE_TARGET(splitters)[b - 1] = WIDE(splitters)[b * sample_ / buckets_];
        WIDE_TARGET(splitters)[buckets_ - 1] = UINT64_MAX;
    }
}

/* A key's class is twice the number of splitters below it, plus 1 if it equals the next. */
FOR_WIDTHS void classify_run(int32_t key_words, uint64_t mask, algo_coding coding, int32_t buckets,
                             TN_GLOBAL const uint64_t *splitters, TN_GLOBAL const uint32_t *keys,
                             part run, TN_GLOBAL uint8_t *classes, int64_t *counts)
{
    int64_t i = run.begin;
    for (; i + BATCH <= run.end; i += BATCH) {
        uint64_t key[BATCH], below[BATCH] = {0};
        UNROLLED(k, BATCH)
            key[k] = mask & encoded(key_words, coding, element_at(keys, key_words, i + k));
        for (uint64_t step = (uint64_t)buckets / 2; step > 0; step /= 2)
            UNROLLED(k, BATCH)
                below[k] += step & -(uint64_t)(splitters[below[k] + step - 1] < key[k]);
        UNROLLED(k, BATCH)
            below[k] = 2 * below[k] + (splitters[below[k]] == key[k]);
        UNROLLED(k, BATCH) {
            classes[i + k] = (uint8_t)below[k];
            ++counts[below[k]];
        }
    }
    for (; i < run.end; ++i) {
        const uint64_t key = mask & encoded(key_words, coding, element_at(keys, key_words, i));
        int32_t below = 0;
        while (splitters[below] < key)
            ++below;
        classes[i] = (uint8_t)(2 * below + (splitters[below] == key));
        ++counts[classes[i]];
    }
}

FOR_WIDTHS void deal_run(int32_t key_words, int32_t value_words, const sides *of, part run,
                         TN_GLOBAL const uint8_t *classes, int64_t *next)
{
    const sides own = *of;
    for (int64_t from = run.begin; from < run.end; ++from) {
        const int64_t to = next[classes[from]]++;
        /* The output goes to more places than a processor's own prefetcher follows. */
        __builtin_prefetch(own.keys[1] + to * key_words + LINE_WORDS, 1);
        if (value_words)
            __builtin_prefetch(own.values[1] + to * value_words + LINE_WORDS, 1);
        set_element(own.keys[1], key_words, to,
                    encoded(key_words, own.coding, element_at(own.keys[0], key_words, from)));
        set_element(own.values[1], value_words, to, element_at(own.values[0], value_words, from));
    }
}

/* Moves each run to the spare buffers, in the order of its classes. starts[run][c] is where class c
 * begins there, and one more element is the run's end. */
TN_KERNEL(deal, (algo_runs cut, int32_t buckets_, algo_pass pass, algo_coding coding,
                 TN_GLOBAL const uint32_t *splitters, TN_GLOBAL uint8_t *classes,
                 TN_GLOBAL int64_t *starts, TN_GLOBAL uint32_t *keys, TN_GLOBAL uint32_t *values,
                 TN_GLOBAL uint32_t *spare_keys, TN_GLOBAL uint32_t *spare_values))
{
    TN_FOR(run, cut.runs) {
        const sides of = {{keys, spare_keys}, {values, spare_values}, compared_bits(pass), coding};
        const part own = {run * cut.length, end_of_run(cut, run), 0};
        int64_t next[ALGO_STARTS(ALGO_MOST_BUCKETS)] = {0};
        if (pass.key_words == 1)
            classify_run(1, of.mask, coding, buckets_, WIDE(splitters), keys, own, classes, next);
        else
            classify_run(2, of.mask, coding, buckets_, WIDE(splitters), keys, own, classes, next);
        for (int64_t c = 0, begin = own.begin; c < ALGO_STARTS(buckets_); ++c) {
            const int64_t of_class = next[c];
            starts[run * ALGO_STARTS(buckets_) + c] = next[c] = begin;
            begin += of_class;
        }
        WITH_WIDTHS(pass, deal_run, (&of, own, classes, next));
    }
}

/* What deal has left. */
typedef struct dealt {
    algo_runs cut;
    int32_t buckets;
    TN_GLOBAL const int64_t *starts;
    TN_GLOBAL const uint32_t *keys, *values;
} dealt;

TN_FN int64_t start_in_run(const dealt *from, int64_t run, int32_t c)
{
    return from->starts[run * ALGO_STARTS(from->buckets) + c];
}

/* Where class c begins among the sorted elements. */
TN_FN int64_t start_of_class(const dealt *from, int32_t c)
{
    int64_t before = 0;
    for (int64_t run = 0; run < from->cut.runs; ++run)
        before += start_in_run(from, run, c) - run * from->cut.length;
    return before;
}

TN_FN int32_t class_at(const dealt *from, int64_t place)
{
    int32_t c = 0;
    for (int32_t step = from->buckets; step > 0; step /= 2)
        c += start_of_class(from, c + step) <= place ? step : 0;
    return c;
}

/* Copies the elements of class c that belong at `wanted`, given where that class begins. */
TN_FN void gather(algo_pass pass, const dealt *from, int32_t c, int64_t begin, part wanted,
                  TN_GLOBAL uint32_t *keys, TN_GLOBAL uint32_t *values)
{
    const int64_t k = pass.key_words, v = pass.value_words;
    for (int64_t run = 0; run < from->cut.runs; ++run) {
        const int64_t shift = start_in_run(from, run, c) - begin;
        const int64_t end = start_in_run(from, run, c + 1) - shift;
        const int64_t to = tn_max(begin, wanted.begin), count = tn_min(end, wanted.end) - to;
        if (count > 0)
            __builtin_memcpy(keys + to * k, from->keys + (to + shift) * k, 4 * count * k);
        if (count > 0 && v > 0)
            __builtin_memcpy(values + to * v, from->values + (to + shift) * v, 4 * count * v);
        begin = end;
    }
}

/* The visits share out the elements evenly. Each sorts the buckets whose middles lie in its share,
 * and takes its own part of the classes whose keys are equal. It uses the scratch at the place of
 * the first of these for them all, so that it stays in the cache. */
TN_KERNEL(sort_buckets,
          (algo_runs cut, int32_t buckets_, algo_pass pass, algo_coding coding,
           TN_GLOBAL const int64_t *starts, TN_GLOBAL uint32_t *keys, TN_GLOBAL uint32_t *values,
           TN_GLOBAL const uint32_t *spare_keys, TN_GLOBAL const uint32_t *spare_values,
           TN_GLOBAL uint32_t *scratch_keys, TN_GLOBAL uint32_t *scratch_values))
{
    TN_FOR(share, cut.runs) {
        const dealt from = {cut, buckets_, starts, spare_keys, spare_values};
        const int64_t low = share * cut.length, high = end_of_run(cut, share);
        const int64_t k = pass.key_words, v = pass.value_words;
        int32_t c = class_at(&from, low);
        for (int64_t begin = start_of_class(&from, c), end, first = -1; begin < high;
             begin = end, ++c) {
            end = start_of_class(&from, c + 1);
            const int64_t middle = begin + (end - begin) / 2;
            const part bucket = {begin, end, 0}, equal = {tn_max(begin, low), tn_min(end, high), 0};
            if (begin == end || (c % 2 == 0 && (middle < low || high <= middle)))
                continue;
            const part own = c % 2 == 0 ? bucket : equal, whole = {0, own.end - own.begin, 0};
            first = first < 0 ? own.begin : first;
            const sides of = {{keys + own.begin * k, scratch_keys + first * k},
                              {values + own.begin * v, scratch_values + first * v},
                              compared_bits(pass),
                              coding};
            gather(pass, &from, c, begin, own, keys, values);
            sort_span(pass, &of, whole);
        }
    }
}

#endif
