/* ROCm 5's NVIDIA headers wrap things that CUDA 13 has dropped or changed. The backend uses none of
 * them, so it is enough that they compile. Included before all else. */
#ifndef TESTS_HIP_DROPPED_H
#define TESTS_HIP_DROPPED_H

#include <cuda.h>
#include <cuda_runtime_api.h>

#if CUDA_VERSION >= 13000
#define clockRate maxTexture1DMipmap
#define memoryClockRate maxSurface1D
#define computeMode maxTextureCubemap
#define cooperativeMultiDeviceLaunch maxSurfaceCubemap
#define kernelExecTimeoutEnabled streamPrioritiesSupported
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrCooperativeLaunch
#define cudaMemAdvise(...) cudaErrorNotSupported
#define cudaMemPrefetchAsync(...) cudaErrorNotSupported
#undef cuCtxCreate
#define cuCtxCreate(...) CUDA_ERROR_NOT_SUPPORTED
#endif

/* The NVIDIA platform lacks it, and runtime.c supplies it. */
int hipGetStreamDeviceId(cudaStream_t stream);

#endif
