/* The algo suite's sorts of keys, by the parallel mode of GNU's C++ library. */
#include "algo_call.h"

#include <parallel/algorithm>

template <class Key> static void sort(const algo_problem &p)
{
    const Key *in = static_cast<const Key *>(p.in);
    Key *keys = static_cast<Key *>(p.out);
#pragma omp parallel for num_threads(p.threads) if (p.n > 65536)
    for (int i = 0; i < p.n; ++i)
        keys[i] = in[i];
    __gnu_parallel::sort(keys, keys + p.n, __gnu_parallel::default_parallel_tag(p.threads));
}

extern "C" const char *algo_repeat(const algo_problem *problem, int64_t repeats)
{
    for (int64_t i = 0; i < repeats; ++i)
        (problem->work == ALGO_SORT_WIDE ? sort<uint64_t> : sort<uint32_t>)(*problem);
    return nullptr;
}
