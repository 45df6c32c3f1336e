find_package(CUDAToolkit QUIET)
if(NOT TARGET tenon_backend_cuda OR NOT TARGET CUDA::cublas OR TENON_SANITIZE)
    return()
endif()
tenon_add_plugin(rotate NAME rotate BACKEND cuda SOURCES rotate.tn.c)

# nvcc is called directly, so that Tenon's build need not enable CMake's CUDA language. Thrust's own
# kernels are built for the first tag of the set, with PTX for later GPUs.
get_target_property(tags rotate TENON_ARCHS)
list(TRANSFORM tags REPLACE "^[a-z]+_([0-9]+).*" "\\1")
list(SORT tags COMPARE NATURAL)
list(GET tags 0 oldest)
list(TRANSFORM CMAKE_CUDA_HOST_COMPILER PREPEND -ccbin= OUTPUT_VARIABLE host)
add_custom_command(
    OUTPUT thrust.o
    COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" ${host} -std=c++17 -arch=sm_${oldest}
            "-I${PROJECT_SOURCE_DIR}/include" -c "${CMAKE_CURRENT_SOURCE_DIR}/thrust.cu" -o thrust.o
    DEPENDS thrust.cu "${PROJECT_SOURCE_DIR}/include/tenon/tenon.h"
    VERBATIM)
add_executable(cuda-only-thrust thrust.o)
set_target_properties(cuda-only-thrust PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(cuda-only-thrust PRIVATE Tenon::core CUDA::cudart CUDA::cublas stdc++)
add_dependencies(cuda-only-thrust rotate)
