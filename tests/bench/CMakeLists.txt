if(NOT TARGET tenon-bench OR NOT TARGET tenon_backend_cpu)
    return()
endif()
add_test(NAME bench COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" $<TARGET_FILE:tenon-bench>
                            "${PROJECT_SOURCE_DIR}")
tenon_prepare_test(bench LABELS cpu ENVIRONMENT TENON_BACKEND=cpu)

# tenon-bench builds these baselines only on a GPU. CUB has DeviceTransform from CUDA 12.9 on.
find_package(CUDAToolkit 12.9 QUIET)
if(TARGET tenon_backend_cuda AND CUDAToolkit_FOUND)
    add_test(NAME bench-cuda-baselines
        COMMAND "${TENON_NVCC}" -std=c++17 -arch=sm_90 -DREAL=float -ptx -o everyday.ptx
                "${PROJECT_SOURCE_DIR}/tools/bench/baselines/everyday.cu")
    tenon_prepare_test(bench-cuda-baselines LABELS cuda)
endif()
