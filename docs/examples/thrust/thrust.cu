// A CUDA program that runs a Tenon kernel on a Thrust vector, and cuBLAS after it on the same
// stream.
#include <tenon/tenon.h>

#include <cublas_v2.h>
#include <thrust/complex.h>
#include <thrust/device_vector.h>

#include <cstdio>
#include <cstdlib>

using complex = thrust::complex<double>;

static void check(tenon_status status)
{
    if (status != TENON_OK) {
        std::fprintf(stderr, "%s: %s\n", tenon_status_name(status), tenon_last_error());
        std::exit(EXIT_FAILURE);
    }
}

int main()
{
    cudaStream_t native_stream;
    if (cudaStreamCreate(&native_stream) != cudaSuccess) {
        std::fprintf(stderr, "skipped: there is no GPU\n");
        return 77;
    }
    const int n = 1 << 20;
    thrust::device_vector<complex> vector(n, complex(1, 1));
    complex *memory = thrust::raw_pointer_cast(vector.data());

    tenon_device *device;
    tenon_module *module;
    tenon_kernel *rotate;
    tenon_buffer z;
    check(tenon_device_adopt("cuda", native_stream, &device));
    tenon_stream *stream = tenon_device_stream(device);
    check(tenon_module_load(device, "rotate", &module));
    check(tenon_kernel_get(module, "rotate", &rotate));
    check(tenon_buffer_wrap(stream, "z", TENON_C128, n, memory, &z));
    check(TENON_LAUNCH(stream, rotate, tenon_items(n), n, complex(1234, 5678), z));

    // No wait is needed: cuBLAS follows the kernel on the stream.
    cublasHandle_t cublas;
    double sum = 0;
    const bool called =
        !cublasCreate(&cublas) && !cublasSetStream(cublas, native_stream) &&
        !cublasDzasum(cublas, n, reinterpret_cast<cuDoubleComplex *>(memory), 1, &sum) &&
        !cublasDestroy(cublas);
    check(tenon_device_close(device));

    // (1 + i)(1234 + 5678i) = -4444 + 6912i
    const complex last = vector.back();
    std::printf("each element is %g%+gi; cuBLAS sums the magnitudes of the parts to %.0f\n",
                last.real(), last.imag(), sum);
    const bool right = called && last == complex(-4444, 6912) && sum == (4444.0 + 6912.0) * n;
    return right && cudaStreamDestroy(native_stream) == cudaSuccess ? EXIT_SUCCESS : EXIT_FAILURE;
}
