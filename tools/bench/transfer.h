/* What the rows that move data to and from the host work on. */
#ifndef BENCH_TRANSFER_H
#define BENCH_TRANSFER_H

#include "bench.h"

typedef struct transfer_work {
    tenon_stream *stream;
    tenon_buffer buffer;
    double *host;
    size_t bytes;
    tn_layout on_host, on_device;
} transfer_work;

/* The driver's own transfer of the same memory. */
bench_side transfer_baseline_cuda(const bench *on, const transfer_work *work, bool uploads);

#endif
