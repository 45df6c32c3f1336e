/* A grid of n * n by 6 threads. Faces before `first_remote` come from this rank's opposite face. */
__device__ long cell_of(int n, int face, int layer, int place)
{
    const long a = place % n + 1, b = place / n + 1, side = n + 2;
    if (face < 2)
        return (b * side + a) * side + layer;
    return face < 4 ? (b * side + layer) * side + a : (layer * side + b) * side + a;
}

extern "C" __global__ void pack(int n, const double *field, double *packed)
{
    const int face = blockIdx.y, place = blockIdx.x * blockDim.x + threadIdx.x;
    if (place < n * n)
        packed[face * n * n + place] = field[cell_of(n, face, face % 2 ? n : 1, place)];
}

extern "C" __global__ void unpack(int n, int first_remote, const double *packed,
                                  const double *arrived, double *field)
{
    const int face = blockIdx.y, place = blockIdx.x * blockDim.x + threadIdx.x;
    const double *from = face < first_remote ? packed + (face ^ 1) * n * n : arrived + face * n * n;
    if (place < n * n)
        field[cell_of(n, face, face % 2 ? n + 1 : 0, place)] = from[place];
}
