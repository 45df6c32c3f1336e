if(NOT TARGET tenon-bench OR NOT TARGET tenon_backend_cpu)
    return()
endif()
add_test(NAME bench COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/check.sh" $<TARGET_FILE:tenon-bench>
                            "${PROJECT_SOURCE_DIR}")
tenon_prepare_test(bench LABELS cpu ENVIRONMENT TENON_BACKEND=cpu)

# tenon-bench builds these baselines only on a GPU. CUB has DeviceTransform from CUDA 12.9 on.
find_package(CUDAToolkit 12.9 QUIET)
if(TARGET tenon_backend_cuda AND CUDAToolkit_FOUND)
    foreach(suite cooperative everyday)
        add_test(NAME bench-cuda-${suite}
            COMMAND "${TENON_NVCC}" -std=c++17 -arch=sm_90 -DREAL=float -ptx -o ${suite}.ptx
                    "${PROJECT_SOURCE_DIR}/tools/bench/baselines/${suite}.cu")
        tenon_prepare_test(bench-cuda-${suite} LABELS cuda)
    endforeach()
endif()
