# Included by backends/hip when TENON_HIP_ON_NVIDIA is set, so that an NVIDIA GPU can run its calls
# and its dialect. Images are then cubins, so the files that judge tags and images are cuda's.
set(cuda "${PROJECT_SOURCE_DIR}/backends/cuda")
find_package(CUDAToolkit REQUIRED)

add_library(tenon_hip_on_nvidia_headers INTERFACE)
target_compile_definitions(tenon_hip_on_nvidia_headers INTERFACE __HIP_PLATFORM_NVIDIA__)
target_compile_options(tenon_hip_on_nvidia_headers INTERFACE
                       "SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/dropped.h\"")
target_include_directories(tenon_hip_on_nvidia_headers SYSTEM INTERFACE
                           "${TENON_HIP_INCLUDE_DIR}" ${CUDAToolkit_INCLUDE_DIRS})

add_library(tenon-hip-on-nvidia SHARED "${CMAKE_CURRENT_LIST_DIR}/runtime.c"
                                       "${CMAKE_CURRENT_LIST_DIR}/compiler.c")
target_include_directories(tenon-hip-on-nvidia PRIVATE . "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(tenon-hip-on-nvidia PRIVATE
                      tenon_hip_on_nvidia_headers CUDA::cudart CUDA::cuda_driver CUDA::nvrtc)
set_target_properties(tenon-hip-on-nvidia PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}"
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${CUDAToolkit_LIBRARY_DIR}")

list(FILTER sources EXCLUDE REGEX "/(tags|binary)\\.c$")
list(APPEND sources "${cuda}/tags.c" "${cuda}/binary.c")
set(tags sm_90)
set(rule "${CMAKE_CURRENT_LIST_DIR}/rule.cmake")
set(definitions HIP_LIBRARY HIP_RTC_LIBRARIES HIP_OLD_MANAGER_LIBRARY HIP_NEW_MANAGER_LIBRARY)
list(TRANSFORM definitions APPEND "=\"libtenon-hip-on-nvidia.so\"")
set(libraries tenon_hip_on_nvidia_headers)
set_source_files_properties(${sources} PROPERTIES
                            COMPILE_OPTIONS "-include;${CMAKE_CURRENT_LIST_DIR}/graphs.h")
cmake_language(DEFER CALL add_dependencies tenon_backend_hip tenon-hip-on-nvidia)
