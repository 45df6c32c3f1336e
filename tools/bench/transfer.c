/* Transfers between the host and the device: pageable ones beside the driver's own, and permuting
 * ones beside plain ones. */
#include "transfer.h"

#include <stdlib.h>

enum {
    PROBES = 64
};

#define REPEATED(name, call)                         \
    static void name(void *context, int64_t repeats) \
    {                                                \
        const transfer_work *w = context;            \
        for (int64_t i = 0; i < repeats; ++i)        \
            BENCH_OK(call);                          \
        BENCH_OK(tenon_sync(w->stream));             \
    }

REPEATED(upload, tenon_upload(w->stream, w->buffer, w->host, w->bytes))
REPEATED(download, tenon_download(w->stream, w->host, w->buffer, w->bytes))
REPEATED(upload_permuted,
         tenon_array_upload(w->stream, w->buffer, &w->on_device, w->host, &w->on_host, w->bytes))
REPEATED(download_permuted,
         tenon_array_download(w->stream, w->host, &w->on_host, w->buffer, &w->on_device, w->bytes))

/* Runs the transfer once more, onto a cleared target. The device's array has `blocks` fastest. */
static void verify(const bench *on, const bench_row *row, bool uploads, int64_t blocks)
{
    const transfer_work *work = row->context;
    const int64_t count = work->buffer.count;
    for (int64_t i = 0; i < count; ++i)
        work->host[i] = uploads ? (double)i : -1;
    if (uploads)
        BENCH_OK(tenon_fill(work->stream, work->buffer, TENON_ARG(-1)));
    row->tenon.run(row->context, 1);
    const int64_t cells = count / blocks;
    bench_verify(cells > 0, "%s is empty", row->name);
    for (int64_t probe = 0; probe <= PROBES && cells > 0; ++probe) {
        const int64_t i = (count - 1) * probe / PROBES;
        bench_verify(bench_read(on, work->buffer, i % cells * blocks + i / cells) == work->host[i],
                     "%s misplaces element %ld", row->name, (long)i);
    }
}

static transfer_work prepare(const bench *on, int64_t count, bool pinned)
{
    transfer_work work = {.stream = on->stream, .bytes = (size_t)count * sizeof(double)};
    void *host = NULL;
    if (pinned)
        BENCH_OK(tenon_pinned_alloc(on->device, work.bytes, &host));
    work.host = pinned ? host : bench_allocate(work.bytes);
    for (int64_t i = 0; i < count; ++i)
        work.host[i] = (double)i;
    BENCH_OK(tenon_alloc(on->stream, "array", TENON_F64, count, &work.buffer));
    upload(&work, 1);
    return work;
}

static void release(const bench *on, const transfer_work *work, bool pinned)
{
    BENCH_OK(tenon_free(on->stream, work->buffer));
    if (pinned)
        BENCH_OK(tenon_pinned_free(on->device, work->host));
    else
        free(work->host);
}

static void measure_pageable(const bench *on, const char *name, bool uploads, int64_t bytes)
{
    if (!bench_wants(name, bytes))
        return;
    transfer_work work = prepare(on, bytes / (int64_t)sizeof(double), false);
    bench_row row = {.name = name,
                     .size = bytes,
                     .tenon = {.run = uploads ? upload : download, .bytes = (double)bytes},
                     .context = &work};
#ifdef BENCH_CUDA
    if (bench_backend_is(on, "cuda")) {
        row.baseline = transfer_baseline_cuda(on, &work, uploads);
        row.target = uploads && bytes == 1 << 30 ? 2 : 0;
    }
#endif
    bench_measure(&row);
    verify(on, &row, uploads, 1);
    release(on, &work, false);
}

/* A host array (field, i, j, k, block), whose twin on the device has the block fastest. */
static void measure_permuted(const bench *on, const char *name, bool uploads, bool pinned)
{
    const int64_t side = bench_is_quick() ? 6 : 38, blocks = bench_is_quick() ? 32 : 256;
    const int64_t extent[] = {5, side, side, side, blocks}, count = 5 * side * side * side * blocks;
    if (!bench_wants(name, count))
        return;
    transfer_work work = prepare(on, count, pinned);
    BENCH_OK(tenon_layout_make(5, NULL, extent, NULL, &work.on_host));
    BENCH_OK(tenon_layout_make(5, NULL, extent, (int32_t[]){4, 0, 1, 2, 3}, &work.on_device));
    const bench_row row = {.name = name,
                           .size = count,
                           .tenon = {.run = uploads ? upload_permuted : download_permuted,
                                     .bytes = (double)work.bytes},
                           .baseline = {.name = uploads ? "tenon_upload" : "tenon_download",
                                        .run = uploads ? upload : download},
                           .context = &work,
                           .target =
                               uploads && pinned && on->info->kind == TENON_DEVICE_GPU ? 0.85 : 0};
    bench_measure(&row);
    verify(on, &row, uploads, blocks);
    release(on, &work, pinned);
}

BENCH_SUITE(transfer)
{
    static const int64_t sizes[] = {1 << 12, 1 << 20, 1 << 24, 1 << 30};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; ++i) {
        measure_pageable(on, "transfer.pageable.upload", true, sizes[i]);
        measure_pageable(on, "transfer.pageable.download", false, sizes[i]);
    }
    measure_permuted(on, "transfer.permute.pinned.upload", true, true);
    measure_permuted(on, "transfer.permute.pinned.download", false, true);
    measure_permuted(on, "transfer.permute.pageable.upload", true, false);
    measure_permuted(on, "transfer.permute.pageable.download", false, false);
}
