/* The hand-written exchange on a GPU: one kernel packs all faces and one unpacks them, and it takes
 * the transport that Tenon's plan does. */
#include "bench_cuda.h"
#include "halo.h"

BENCH_SOURCE(cuda_source, "halo.cu");

enum {
    THREADS = 256
};

typedef struct cuda_work {
    halo_work work;
    CUstream stream;
    CUfunction pack, unpack;
    CUdeviceptr field, packed, arrived;
    double *pinned; /* room for both, or null to go direct */
    __typeof__(cuLaunchKernel) *launch;
    __typeof__(cuMemcpyDtoHAsync) *download;
    __typeof__(cuMemcpyHtoDAsync) *upload;
    __typeof__(cuStreamSynchronize) *sync;
} cuda_work;

static void trade(const cuda_work *self)
{
    const size_t face = (size_t)self->work.n * (size_t)self->work.n;
    const size_t skipped = face * (size_t)self->work.first_remote;
    const size_t offset = skipped * sizeof(double), bytes = FACES * face * sizeof(double) - offset;
    if (!self->pinned) {
        VENDOR_OK(self->sync(self->stream));
        halo_trade(&self->work, bench_cuda_pointer(self->packed),
                   bench_cuda_pointer(self->arrived));
        return;
    }
    double *packed = self->pinned, *arrived = packed + FACES * face;
    VENDOR_OK(self->download(packed + skipped, self->packed + offset, bytes, self->stream));
    VENDOR_OK(self->sync(self->stream));
    halo_trade(&self->work, packed, arrived);
    VENDOR_OK(self->upload(self->arrived + offset, arrived + skipped, bytes, self->stream));
}

static void run_by_hand(void *context, int64_t repeats)
{
    cuda_work *self = context;
    halo_work *work = &self->work;
    const unsigned groups = (unsigned)(work->n * work->n + THREADS - 1) / THREADS;
    void *pack[] = {&work->n, &self->field, &self->packed};
    void *unpack[] = {&work->n, &work->first_remote, &self->packed, &self->arrived, &self->field};
    for (int64_t i = 0; i < repeats; ++i) {
        VENDOR_OK(
            self->launch(self->pack, groups, FACES, 1, THREADS, 1, 1, 0, self->stream, pack, NULL));
        if (work->first_remote < FACES)
            trade(self);
        VENDOR_OK(self->launch(self->unpack, groups, FACES, 1, THREADS, 1, 1, 0, self->stream,
                               unpack, NULL));
    }
    VENDOR_OK(self->sync(self->stream));
}

void halo_beside_cuda(const halo_work *work, double *host)
{
    const size_t bytes = sizeof(double) * FACES * (size_t)work->n * (size_t)work->n;
    cuda_work self = {.work = *work,
                      .stream = bench_cuda_stream(work->on),
                      .pack = bench_cuda_kernel(work->on, cuda_source, "pack"),
                      .unpack = bench_cuda_kernel(work->on, cuda_source, "unpack"),
                      .field = bench_cuda_clone(work->on, work->field),
                      .launch = VENDOR(cuLaunchKernel),
                      .download = VENDOR(cuMemcpyDtoHAsync),
                      .upload = VENDOR(cuMemcpyHtoDAsync),
                      .sync = VENDOR(cuStreamSynchronize)};
    VENDOR_OK(VENDOR(cuMemAlloc)(&self.packed, 2 * bytes));
    self.arrived = self.packed + bytes;
    if (tenon_halo_describe(work->halo)->direct_bytes == 0)
        VENDOR_OK(VENDOR(cuMemHostAlloc)((void **)&self.pinned, 2 * bytes, 0));
    bench_row row = halo_row(&self.work);
    row.baseline.run = run_by_hand;
    bench_measure(&row);

    VENDOR_OK(VENDOR(cuMemcpyDtoH)(host, self.field, (size_t)work->field.count * sizeof *host));
    halo_verify(work, host);
    if (self.pinned)
        VENDOR_OK(VENDOR(cuMemFreeHost)(self.pinned));
    VENDOR_OK(VENDOR(cuMemFree)(self.packed));
    VENDOR_OK(VENDOR(cuMemFree)(self.field));
}
