/* The driver's own transfers of pageable memory. */
#include "bench_cuda.h"
#include "transfer.h"

static CUstream stream;
static CUdeviceptr address;
static __typeof__(cuMemcpyHtoDAsync) *upload;
static __typeof__(cuMemcpyDtoHAsync) *download;
static __typeof__(cuStreamSynchronize) *synchronize;

static void run_upload(void *context, int64_t repeats)
{
    const transfer_work *work = context;
    for (int64_t i = 0; i < repeats; ++i)
        VENDOR_OK(upload(address, work->host, work->bytes, stream));
    VENDOR_OK(synchronize(stream));
}

static void run_download(void *context, int64_t repeats)
{
    const transfer_work *work = context;
    for (int64_t i = 0; i < repeats; ++i) {
        VENDOR_OK(download(work->host, address, work->bytes, stream));
        VENDOR_OK(synchronize(stream));
    }
}

bench_side transfer_baseline_cuda(const bench *on, const transfer_work *work, bool uploads)
{
    void *memory = NULL;
    BENCH_OK(tenon_buffer_native(work->stream, work->buffer, &memory, NULL));
    address = (uintptr_t)memory;
    stream = bench_cuda_stream(on);
    upload = VENDOR(cuMemcpyHtoDAsync);
    download = VENDOR(cuMemcpyDtoHAsync);
    synchronize = VENDOR(cuStreamSynchronize);
    return (bench_side){.name = uploads ? "cuMemcpyHtoDAsync" : "cuMemcpyDtoHAsync",
                        .run = uploads ? run_upload : run_download};
}
