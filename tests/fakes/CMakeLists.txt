# Fake drivers, in lib/fakes under the real ones' names. See fake_gpu.h.
function(add_fake_driver backend name version)
    set(target tenon_fake_${backend})
    add_library(${target} SHARED machine.c objects.c graphs.c ${backend}_graphs.c ${ARGN})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} SUFFIX .so.${version} C_VISIBILITY_PRESET hidden
        LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/fakes$<0:>")
    string(TOUPPER ${backend} upper)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include")
    target_include_directories(${target} SYSTEM PRIVATE "${TENON_${upper}_INCLUDE_DIR}")
    target_link_libraries(${target} PRIVATE Threads::Threads)
endfunction()

find_package(Threads REQUIRED)
if(TARGET tenon_backend_cuda)
    add_fake_driver(cuda cuda 1 cuda.c cuda_native.c cubin.c)
endif()
if(TARGET tenon_backend_hip AND NOT TENON_HIP_ON_NVIDIA)
    file(STRINGS "${TENON_HIP_INCLUDE_DIR}/hip/hip_version.h" major REGEX "define HIP_VERSION_MAJOR")
    string(REGEX MATCH "[0-9]+" major "${major}")
    add_fake_driver(hip amdhip64 ${major} hip.c hip_native.c)
    target_compile_definitions(tenon_fake_hip PRIVATE __HIP_PLATFORM_AMD__)

    # In a folder apart, since tests of the real compiler have lib/fakes on their path.
    foreach(library hiprtc.so.${major} amd_comgr.so.2 amd_comgr.so.3)
        string(MAKE_C_IDENTIFIER tenon_fake_${library} target)
        add_library(${target} SHARED hip_compiler.c)
        set_target_properties(${target} PROPERTIES
            OUTPUT_NAME ${library} SUFFIX ""
            LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/fakes/compiler$<0:>")
        target_compile_definitions(${target} PRIVATE "LIBRARY=\"lib${library}\"")
        add_dependencies(tenon_fake_hip ${target})
    endforeach()
endif()
