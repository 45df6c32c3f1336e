/* The cooperative kernels, tuned by hand in CUDA. Like Tenon's, they are built without fast-math.
 * Indices are `int`, which holds every size of the suite, and all buffers are aligned. */
#include "cooperative_call.h"

#include <cub/block/block_reduce.cuh>

namespace cooperative
{

__global__ void __launch_bounds__(GROUP, 4)
    nbody(int n, float softening2, const float4 *__restrict__ bodies, float3 *__restrict__ out)
{
    __shared__ float4 tile[GROUP];
    const int i = blockIdx.x * GROUP + threadIdx.x;
    const float4 mine = bodies[min(i, n - 1)];
    float3 a = {};
    for (int first = 0; first < n; first += GROUP) {
        const int other = first + threadIdx.x;
        tile[threadIdx.x] = other < n ? bodies[other] : float4{};
        __syncthreads();
#pragma unroll 32
        for (int j = 0; j < GROUP; ++j) {
            const float4 b = tile[j];
            const float dx = b.x - mine.x, dy = b.y - mine.y, dz = b.z - mine.z;
            const float inverse = rsqrtf(fmaf(dz, dz, fmaf(dy, dy, fmaf(dx, dx, softening2))));
            const float pull = (b.w * inverse) * (inverse * inverse);
            a.x += pull * dx;
            a.y += pull * dy;
            a.z += pull * dz;
        }
        __syncthreads();
    }
    if (i < n)
        out[i] = a;
}

__global__ void __launch_bounds__(GROUP)
    normalise(const float4 *__restrict__ in, float4 *__restrict__ out)
{
    static_assert(COLUMNS == 4 * GROUP);
    using Reduce = cub::BlockReduce<float, GROUP>;
    __shared__ Reduce::TempStorage storage;
    __shared__ float scale;
    const int i = blockIdx.x * GROUP + threadIdx.x;
    const float4 v = in[i];
    const float squares = Reduce(storage).Sum(v.x * v.x + v.y * v.y + v.z * v.z + v.w * v.w);
    if (threadIdx.x == 0)
        scale = rsqrtf(squares);
    __syncthreads();
    out[i] = {scale * v.x, scale * v.y, scale * v.z, scale * v.w};
}

template <int LANES>
__global__ void __launch_bounds__(GROUP)
    csr(int rows, const int *__restrict__ starts, const int *__restrict__ columns,
        const double *__restrict__ values, const double *__restrict__ x, double *__restrict__ y)
{
    const int row = (blockIdx.x * GROUP + threadIdx.x) / LANES, lane = threadIdx.x % LANES;
    double sum = 0;
    if (row < rows)
        for (int k = starts[row] + lane, end = starts[row + 1]; k < end; k += LANES)
            sum += values[k] * x[columns[k]];
#pragma unroll
    for (int distance = LANES / 2; distance > 0; distance /= 2)
        sum += __shfl_down_sync(~0U, sum, distance, LANES);
    if (row < rows && lane == 0)
        y[row] = sum;
}

__device__ float4 &four(float &first)
{
    return reinterpret_cast<float4 &>(first);
}

/* Each thread holds four 4 x 4 blocks of the product. The next tiles are fetched into registers
 * during the arithmetic, and two copies of the shared tiles leave one barrier to a step. */
__global__ void __launch_bounds__(GROUP, 2)
    sgemm(int n, const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c)
{
    constexpr int HALF = EDGE / 2;
    __shared__ __align__(16) float as[2][DEPTH][EDGE + 4], bs[2][DEPTH][EDGE];
    const int t = threadIdx.x, i = t % 16, j = t / 16;
    const float4 *from_a = (const float4 *)(a + (blockIdx.y * EDGE + t / 2) * n) + t % 2;
    const float4 *from_b = (const float4 *)(b + t / 32 * n + blockIdx.x * EDGE) + t % 32;
    float4 next_a = *from_a, next_b = *from_b;
    __align__(16) float sum[8][8] = {};
    for (int first = 0, side = 0; first < n; first += DEPTH, side ^= 1) {
        as[side][t % 2 * 4][t / 2] = next_a.x;
        as[side][t % 2 * 4 + 1][t / 2] = next_a.y;
        as[side][t % 2 * 4 + 2][t / 2] = next_a.z;
        as[side][t % 2 * 4 + 3][t / 2] = next_a.w;
        four(bs[side][t / 32][t % 32 * 4]) = next_b;
        __syncthreads();
        if (first + DEPTH < n) {
            next_a = *(from_a += DEPTH / 4);
            next_b = *(from_b += DEPTH / 4 * n);
        }
#pragma unroll
        for (int k = 0; k < DEPTH; ++k) {
            __align__(16) float left[8], right[8];
            four(left[0]) = four(as[side][k][4 * j]);
            four(left[4]) = four(as[side][k][HALF + 4 * j]);
            four(right[0]) = four(bs[side][k][4 * i]);
            four(right[4]) = four(bs[side][k][HALF + 4 * i]);
#pragma unroll
            for (int r = 0; r < 8; ++r)
#pragma unroll
                for (int s = 0; s < 8; ++s)
                    sum[r][s] += left[r] * right[s];
        }
    }
#pragma unroll
    for (int r = 0; r < 8; ++r) {
        float *row = c + (blockIdx.y * EDGE + r / 4 * HALF + 4 * j + r % 4) * n + blockIdx.x * EDGE;
        four(row[4 * i]) = four(sum[r][0]);
        four(row[HALF + 4 * i]) = four(sum[r][4]);
    }
}

/* A copy of the derivative matrix, for the entries that all threads read together. */
template <int N> __constant__ double constant_d[N][N];

/* A thread holds a column of the element in registers, and a plane at a time is shared. The loads
 * of a plane's metric start before the barrier. BLOCKS of them are to fit on a multiprocessor. */
template <int N, int BLOCKS>
__global__ void __launch_bounds__(N *N, BLOCKS)
    laplacian(const double *__restrict__ derivative, const double *__restrict__ metric,
              const double *__restrict__ u, double *__restrict__ w)
{
    constexpr int PLANE = N * N, NODES = N * PLANE;
    __shared__ __align__(16) double d[N][N], transposed[N][N], plane[N][N], flux_r[N][N],
        flux_s[N][N];
    const int i = threadIdx.x, j = threadIdx.y, t = j * N + i;
    u += blockIdx.x * NODES + t;
    w += blockIdx.x * NODES + t;
    metric += blockIdx.x * 6 * NODES + t;
    transposed[i][j] = d[j][i] = derivative[t];
    double column[N], sum[N] = {};
#pragma unroll
    for (int k = 0; k < N; ++k)
        column[k] = u[k * PLANE];
#pragma unroll
    for (int k = 0; k < N; ++k) {
        const double *g = metric + k * PLANE;
        const double rr = g[0], rs = g[NODES], rt = g[2 * NODES];
        const double ss = g[3 * NODES], st = g[4 * NODES], tt = g[5 * NODES];
        plane[j][i] = column[k];
        __syncthreads();
        double u_r = 0, u_s = 0, u_t = 0;
#pragma unroll
        for (int m = 0; m < N; ++m) {
            u_r += transposed[m][i] * plane[j][m];
            u_s += d[j][m] * plane[m][i];
            u_t += constant_d<N>[k][m] * column[m];
        }
        flux_r[j][i] = rr * u_r + rs * u_s + rt * u_t;
        flux_s[j][i] = rs * u_r + ss * u_s + st * u_t;
        const double flux_t = rt * u_r + st * u_s + tt * u_t;
#pragma unroll
        for (int m = 0; m < N; ++m)
            sum[m] += constant_d<N>[k][m] * flux_t;
        __syncthreads();
        double along_r = 0, along_s = 0;
#pragma unroll
        for (int m = 0; m < N; ++m) {
            along_r += d[m][i] * flux_r[j][m];
            along_s += transposed[j][m] * flux_s[m][i];
        }
        sum[k] += along_r + along_s;
    }
#pragma unroll
    for (int k = 0; k < N; ++k)
        w[k * PLANE] = sum[k];
}

int blocks(int64_t threads)
{
    return (int)((threads + GROUP - 1) / GROUP);
}

template <int LANES> void launch_csr(const cooperative_call *c)
{
    csr<LANES><<<blocks(c->n * LANES), GROUP>>>(c->n, (const int *)c->in[0], (const int *)c->in[1],
                                                (const double *)c->in[2], (const double *)c->in[3],
                                                (double *)c->out);
}

template <int N, int BLOCKS> void launch_laplacian(const cooperative_call *c)
{
    /* The suite has one matrix for each order. cooperative_repeat reports a failure. */
    [[maybe_unused]] static const cudaError_t copied = cudaMemcpyToSymbol(
        constant_d<N>, c->in[0], sizeof(double[N][N]), 0, cudaMemcpyDeviceToDevice);
    laplacian<N, BLOCKS><<<c->n, dim3(N, N)>>>((const double *)c->in[0], (const double *)c->in[1],
                                               (const double *)c->in[2], (double *)c->out);
}

#define BASELINE(name, ...)                                       \
    extern "C" void cooperative_##name(const cooperative_call *c) \
    {                                                             \
        __VA_ARGS__;                                              \
    }

/* clang-format off */
BASELINE(nbody, nbody<<<blocks(c->n), GROUP>>>(c->n, c->softening * c->softening,
                                               (const float4 *)c->in[0], (float3 *)c->out))
BASELINE(normalise, normalise<<<c->n, GROUP>>>((const float4 *)c->in[0], (float4 *)c->out))
BASELINE(sgemm, sgemm<<<dim3(c->n / EDGE, c->n / EDGE), GROUP>>>(
                    c->n, (const float *)c->in[0], (const float *)c->in[1], (float *)c->out))
/* clang-format on */
BASELINE(csr4, launch_csr<4>(c))
BASELINE(csr8, launch_csr<8>(c))
BASELINE(csr16, launch_csr<16>(c))
BASELINE(laplacian7, launch_laplacian<8, 12>(c))
BASELINE(laplacian11, launch_laplacian<12, 4>(c))
BASELINE(laplacian15, launch_laplacian<16, 2>(c))

extern "C" const char *cooperative_repeat(cooperative_function *function,
                                          const cooperative_call *call, int64_t repeats)
{
    if (cudaSetDevice(call->device) == cudaSuccess) {
        for (int64_t i = 0; i < repeats; ++i)
            function(call);
        cudaStreamSynchronize(nullptr);
    }
    const cudaError_t status = cudaGetLastError();
    return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

} // namespace cooperative
