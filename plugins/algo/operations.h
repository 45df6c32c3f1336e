/* The functions of algo.h. Each checks its operands, and enqueues its kernels. */
#ifndef ALGO_OPERATIONS_H
#define ALGO_OPERATIONS_H

#include "call.h"

tenon_status algo_scan(algo_call *call, tenon_buffer out, tenon_buffer in, uint32_t fold,
                       bool is_exclusive);
tenon_status algo_segments(algo_call *call, tenon_buffer out, tenon_buffer in, tenon_buffer offsets,
                           uint32_t fold);
tenon_status algo_sort(algo_call *call, tenon_buffer keys, const tenon_buffer *values,
                       tenon_algo_order order);
tenon_status algo_compact(algo_call *call, tenon_buffer out, tenon_buffer count, tenon_buffer in,
                          tenon_buffer flags);
tenon_status algo_histogram(algo_call *call, tenon_buffer counts, tenon_buffer in, tenon_arg low,
                            tenon_arg high);
tenon_status algo_lower_bound(algo_call *call, tenon_buffer out, tenon_buffer sorted,
                              tenon_buffer values);
tenon_status algo_fill(algo_call *call, tenon_buffer out, uint64_t seed, uint64_t sequence,
                       bool is_normal);

#endif
