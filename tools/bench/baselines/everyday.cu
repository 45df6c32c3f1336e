/* The everyday kernels in everyday CUDA, for the type REAL, and the streaming ones with CUB too.
 * Indices are `int`, which holds every size of the suite. */
#include "everyday_call.h"

#include <cub/device/device_transform.cuh>
#include <cuda/functional>

typedef REAL real;

#define TN_FN __device__ inline
#define TYPED(name) name
#define IN const real *__restrict__
#define OUT real *__restrict__

namespace everyday
{

#include "everyday_formulas.h"

constexpr int THREADS = 256, WARP = 32, TILE_ROWS = 8;
constexpr int LOADS = 4; /* that a thread of a reduction has in flight */
const dim3 BOX(64, 4);

cudaStream_t stream;
int resident_blocks; /* of THREADS threads, on the whole device */
cudaError_t failure; /* the first */

bool succeeds(cudaError_t status)
{
    if (failure == cudaSuccess)
        failure = status;
    return failure == cudaSuccess;
}

__device__ int thread_index()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

/* The index of this thread's cell in plane k, or -1 if it lies beyond the plane's inner cells. */
__device__ int inner_cell(int nx, int ny, int k)
{
    const int i = thread_index() + 1, j = blockIdx.y * blockDim.y + threadIdx.y + 1;
    return i < nx - 1 && j < ny - 1 ? (k * ny + j) * nx + i : -1;
}

struct Copy {
    __device__ real operator()(real a) const
    {
        return a;
    }
};

struct Mul {
    real s;
    __device__ real operator()(real a) const
    {
        return s * a;
    }
};

struct Add {
    __device__ real operator()(real a, real b) const
    {
        return a + b;
    }
};

struct Triad {
    real s;
    __device__ real operator()(real a, real b) const
    {
        return a + s * b;
    }
};

struct Larger {
    __device__ real operator()(real a, real b) const
    {
        return fmax(a, b);
    }
};

template <typename F> __global__ void map1(int n, F f, IN a, OUT out)
{
    const int i = thread_index();
    if (i < n)
        out[i] = f(a[i]);
}

template <typename F> __global__ void map2(int n, F f, IN a, IN b, OUT out)
{
    const int i = thread_index();
    if (i < n)
        out[i] = f(a[i], b[i]);
}

enum Term {
    VALUE,
    MAGNITUDE,
    PRODUCT
};

template <typename F> __device__ real reduce_warp(F combine, real value)
{
    for (int offset = WARP / 2; offset > 0; offset /= 2)
        value = combine(value, __shfl_down_sync(~0U, value, offset));
    return value;
}

/* Leaves a partial result for each block. 0 is the identity of every reduction here. */
template <Term term, typename F> __global__ void reduce(int n, F combine, IN a, IN b, OUT partials)
{
    __shared__ real warps[THREADS / WARP];
    real value = 0;
    for (int first = blockIdx.x * LOADS * THREADS; first < n;
         first += gridDim.x * LOADS * THREADS) {
        real terms[LOADS];
#pragma unroll
        for (int k = 0; k < LOADS; ++k) {
            const int i = first + k * THREADS + threadIdx.x;
            terms[k] = i >= n ? 0 : term == PRODUCT ? a[i] * b[i] : a[i];
        }
#pragma unroll
        for (int k = 0; k < LOADS; ++k)
            value = combine(value, term == MAGNITUDE ? fabs(terms[k]) : terms[k]);
    }
    value = reduce_warp(combine, value);
    if (threadIdx.x % WARP == 0)
        warps[threadIdx.x / WARP] = value;
    __syncthreads();
    if (threadIdx.x < WARP)
        value = reduce_warp(combine, threadIdx.x < THREADS / WARP ? warps[threadIdx.x] : 0);
    if (threadIdx.x == 0)
        partials[blockIdx.x] = value;
}

__global__ void stencil2d(int nx, int ny, real rate, IN u, OUT next)
{
    const int at = inner_cell(nx, ny, 0);
    if (at >= 0)
        next[at] = u[at] + rate * (u[at - 1] + u[at + 1] + u[at - nx] + u[at + nx] - 4 * u[at]);
}

__global__ void stencil3d(int nx, int ny, real rate, IN u, OUT next)
{
    const int at = inner_cell(nx, ny, blockIdx.z + 1);
    if (at >= 0)
        next[at] = u[at] + rate * (u[at - 1] + u[at + 1] + u[at - nx] + u[at + nx] +
                                   u[at - nx * ny] + u[at + nx * ny] - 6 * u[at]);
}

__global__ void transpose(int nx, int ny, IN from, OUT to)
{
    __shared__ real tile[TILE][TILE + 1];
    const int x = blockIdx.x * TILE, y = blockIdx.y * TILE, lane = threadIdx.x;
#pragma unroll
    for (int step = 0; step < TILE; step += TILE_ROWS) {
        const int row = threadIdx.y + step;
        if (x + lane < nx && y + row < ny)
            tile[row][lane] = from[(y + row) * nx + x + lane];
    }
    __syncthreads();
#pragma unroll
    for (int step = 0; step < TILE; step += TILE_ROWS) {
        const int row = threadIdx.y + step;
        if (x + row < nx && y + lane < ny)
            to[(x + row) * ny + y + lane] = tile[lane][row];
    }
}

__global__ void lbm(int nx, int ny, int cells, IN from, OUT to)
{
    const int ex[] = D3Q19_X, ey[] = D3Q19_Y, ez[] = D3Q19_Z;
    const int at = inner_cell(nx, ny, blockIdx.z + 1);
    if (at < 0)
        return;
    real f[DIRECTIONS], density = 0, u = 0, v = 0, w = 0;
#pragma unroll
    for (int q = 0; q < DIRECTIONS; ++q) {
        f[q] = from[q * cells + at - (ez[q] * ny + ey[q]) * nx - ex[q]];
        density += f[q];
        u += ex[q] * f[q], v += ey[q] * f[q], w += ez[q] * f[q];
    }
    u /= density, v /= density, w /= density;
#pragma unroll
    for (int q = 0; q < DIRECTIONS; ++q)
        to[q * cells + at] =
            collide(q, f[q], density, ex[q] * u + ey[q] * v + ez[q] * w, u * u + v * v + w * w);
}

__global__ void pairs(int n, IN r, const int32_t *__restrict__ neighbours, OUT force)
{
    const int i = thread_index();
    if (i >= n)
        return;
    const real x = r[i], y = r[n + i], z = r[2 * n + i];
    real fx = 0, fy = 0, fz = 0;
    for (int k = 0; k < NEIGHBOURS; ++k) {
        const int j = neighbours[k * n + i];
        const real dx = x - r[j], dy = y - r[n + j], dz = z - r[2 * n + j];
        const real f = lennard_jones(dx * dx + dy * dy + dz * dz);
        fx += f * dx, fy += f * dy, fz += f * dz;
    }
    force[i] = fx, force[n + i] = fy, force[2 * n + i] = fz;
}

__global__ void options(int n, IN spot, IN strike, IN years, OUT price)
{
    const int i = thread_index();
    if (i < n)
        price[i] = call_price(spot[i], strike[i], years[i]);
}

__global__ void limiter(int n, IN u, OUT slope)
{
    const int i = thread_index() + 1;
    if (i < n - 1)
        slope[i] = limited_slope(u[i] - u[i - 1], u[i + 1] - u[i]);
}

/* A block has a thread for each bin. */
__global__ void histogram(int n, IN x, uint32_t *__restrict__ counts)
{
    __shared__ uint32_t bins[BINS];
    const int first = blockIdx.x * BATCH, end = min(first + BATCH, n);
    bins[threadIdx.x] = 0;
    __syncthreads();
#pragma unroll 4
    for (int i = first + threadIdx.x; i < end; i += BINS)
        atomicAdd(&bins[bin_of(x[i])], 1U);
    __syncthreads();
    atomicAdd(&counts[threadIdx.x], bins[threadIdx.x]);
}

/* An everyday_call in the kernels' types. */
struct Call {
    int nx, ny, nz;
    real s;
    const real *a, *b, *c;
    real *out;
};

real *partials;

int blocks(int count, int each)
{
    return (count + each - 1) / each;
}

template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), dim3 grid, dim3 block, Arguments... arguments)
{
    kernel<<<grid, block, 0, stream>>>(arguments...);
    succeeds(cudaGetLastError());
}

/* A thread for each of n indices. */
template <typename Kernel, typename... Arguments>
void launch_each(Kernel kernel, int n, Arguments... arguments)
{
    launch(kernel, blocks(n, THREADS), THREADS, n, arguments...);
}

/* A thread for each inner cell of some planes. */
template <typename Kernel, typename... Arguments>
void launch_box(Kernel kernel, int nx, int ny, int planes, Arguments... arguments)
{
    launch(kernel, dim3(blocks(nx - 2, BOX.x), blocks(ny - 2, BOX.y), planes), BOX, nx, ny,
           arguments...);
}

template <Term term, typename F> void launch_reduction(F combine, const Call &c)
{
    launch(reduce<term, F>, resident_blocks, THREADS, c.nx, combine, c.a, c.b, partials);
    launch(reduce<VALUE, F>, 1, THREADS, resident_blocks, combine, partials, c.b, c.out);
}

/* CUB uses bulk copies only for a function that is known not to take its arguments' addresses. */
template <typename F, typename... Inputs> void transform(const Call &c, F f, Inputs... inputs)
{
    succeeds(cub::DeviceTransform::Transform(cuda::std::make_tuple(inputs...), c.out, c.nx,
                                             cuda::proclaim_copyable_arguments(f), stream));
}

bool prepare(int device)
{
    int processors = 0, threads = 0;
    if (!succeeds(cudaSetDevice(device)) ||
        !succeeds(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device)) ||
        !succeeds(cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, device)))
        return false;
    resident_blocks = processors * (threads / THREADS);
    return succeeds(cudaMalloc(&partials, resident_blocks * sizeof(real))) &&
           succeeds(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
}

#define BASELINE(name, ...)                                    \
    extern "C" void everyday_##name(const everyday_call *call) \
    {                                                          \
        const Call c = {(int)call->nx,                         \
                        (int)call->ny,                         \
                        (int)call->nz,                         \
                        (real)call->scalar,                    \
                        (const real *)call->in[0],             \
                        (const real *)call->in[1],             \
                        (const real *)call->in[2],             \
                        (real *)call->out};                    \
        __VA_ARGS__;                                           \
    }

BASELINE(copy, launch_each(map1<Copy>, c.nx, Copy{}, c.a, c.out))
BASELINE(mul, launch_each(map1<Mul>, c.nx, Mul{c.s}, c.a, c.out))
BASELINE(add, launch_each(map2<Add>, c.nx, Add{}, c.a, c.b, c.out))
BASELINE(triad, launch_each(map2<Triad>, c.nx, Triad{c.s}, c.a, c.b, c.out))
BASELINE(copy_cub, transform(c, Copy{}, c.a))
BASELINE(mul_cub, transform(c, Mul{c.s}, c.a))
BASELINE(add_cub, transform(c, Add{}, c.a, c.b))
BASELINE(triad_cub, transform(c, Triad{c.s}, c.a, c.b))
BASELINE(dot, launch_reduction<PRODUCT>(Add{}, c))
BASELINE(sum, launch_reduction<VALUE>(Add{}, c))
BASELINE(maximum, launch_reduction<MAGNITUDE>(Larger{}, c))
BASELINE(stencil2d, launch_box(stencil2d, c.nx, c.ny, 1, c.s, c.a, c.out))
BASELINE(stencil3d, launch_box(stencil3d, c.nx, c.ny, c.nz - 2, c.s, c.a, c.out))
BASELINE(transpose, launch(transpose, dim3(blocks(c.nx, TILE), blocks(c.ny, TILE)),
                           dim3(TILE, TILE_ROWS), c.nx, c.ny, c.a, c.out))
BASELINE(lbm, launch_box(lbm, c.nx, c.ny, c.nz - 2, (c.nx * c.ny * c.nz), c.a, c.out))
BASELINE(pairs, launch_each(pairs, c.nx, c.a, (const int32_t *)c.b, c.out))
BASELINE(options, launch_each(options, c.nx, c.a, c.b, c.c, c.out))
BASELINE(limiter, launch_each(limiter, c.nx, c.a, c.out))
BASELINE(histogram, launch(histogram, blocks(c.nx, BATCH), BINS, c.nx, c.a, (uint32_t *)c.out))

extern "C" const char *everyday_repeat(everyday_function *function, const everyday_call *call,
                                       int64_t repeats)
{
    if (stream || prepare(call->device)) {
        for (int64_t i = 0; i < repeats; ++i)
            function(call);
        succeeds(cudaStreamSynchronize(stream));
    }
    return failure == cudaSuccess ? nullptr : cudaGetErrorString(failure);
}

} // namespace everyday
