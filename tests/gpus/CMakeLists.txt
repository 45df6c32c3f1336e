# What the cuda and hip backends must both do, tested on their fake drivers.

# A device that the backend's set runs on, or nothing.
function(find_device_tag backend result)
    get_property(tags GLOBAL PROPERTY TENON_${backend}_TAGS)
    list(FILTER tags EXCLUDE REGEX "generic")
    list(TRANSFORM tags REPLACE "^(sm|compute)_([0-9]+)[af]?$" "sm_\\2")
    list(POP_FRONT tags tag)
    set(${result} "${tag}" PARENT_SCOPE)
endfunction()

# The vendors' compilers need no GPU.
function(add_compiler_tests backend arch)
    tenon_add_test(${backend}-compiler WHITE_BOX SOURCES compiler.c LABELS ${backend}
                   LIBRARIES tenon_fake_${backend} tenon_compile_fixture m
                   DEPENDS tenon_backend_${backend})
    target_compile_definitions(test-${backend}-compiler PRIVATE
                               "BACKEND=\"${backend}\"" "ARCH=\"${arch}\"")
    set_target_properties(test-${backend}-compiler PROPERTIES ENABLE_EXPORTS ON)

    string(TOUPPER FAKE_${backend}_GPUS gpus)
    add_test(NAME compile-sources.fake-${backend} COMMAND test-compile-sources)
    tenon_prepare_test(compile-sources.fake-${backend} LABELS ${backend} ENVIRONMENT
        TENON_BACKEND=${backend} "LD_LIBRARY_PATH=${TENON_BUILD_LIBDIR}/fakes" ${gpus}=${arch})
endfunction()

function(add_profiler_test backend arch)
    if(backend STREQUAL "cuda" AND NOT EXISTS "${TENON_CUDA_INCLUDE_DIR}/nvtx3/nvToolsExt.h")
        return()
    endif()
    set(profiler tenon_fake_${backend}_profiler)
    add_library(${profiler} SHARED ../fakes/profiler.c)
    if(backend STREQUAL "cuda")
        target_compile_definitions(${profiler} PRIVATE FAKE_NVTX)
        target_include_directories(${profiler} SYSTEM PRIVATE "${TENON_CUDA_INCLUDE_DIR}")
    else()
        set_target_properties(${profiler} PROPERTIES OUTPUT_NAME rocprofiler-sdk-roctx SOVERSION 1)
    endif()
    set_target_properties(${profiler} PROPERTIES
                          LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/fakes$<0:>")
    tenon_add_test(${backend}-profiler SOURCES profiler.c LABELS ${backend}
                   LIBRARIES tenon_fake_${backend} ${profiler}
                   DEPENDS tenon_backend_${backend} recorded_${backend})
    target_compile_definitions(test-${backend}-profiler PRIVATE "BACKEND=\"${backend}\""
                               "ARCH=\"${arch}\"" "PROFILER=\"$<TARGET_FILE:${profiler}>\"")
endfunction()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/tenon-tests$<0:>")
foreach(backend cuda hip)
    find_device_tag(${backend} arch)
    if(NOT TARGET tenon_fake_${backend} OR NOT arch)
        continue()
    endif()
    tenon_add_plugin(recorded_${backend} NAME recorded BACKEND ${backend} SOURCES recorded.tn.c)
    foreach(suite adoption devices launches failures transfers images variants)
        set(kind "")
        if(suite STREQUAL "images")
            set(kind WHITE_BOX)
        endif()
        tenon_add_test(${backend}-${suite} ${kind} SOURCES ${suite}.c LABELS ${backend}
                       LIBRARIES tenon_fake_${backend} m
                       DEPENDS tenon_backend_${backend} recorded_${backend})
        target_compile_definitions(test-${backend}-${suite} PRIVATE
                                   "BACKEND=\"${backend}\"" "ARCH=\"${arch}\"")
    endforeach()
    add_dependencies(test-${backend}-variants variant_kernels_${backend})
    # The backend then reports its errors to the core that the test holds.
    set_target_properties(test-${backend}-images PROPERTIES ENABLE_EXPORTS ON)
    add_compiler_tests(${backend} ${arch})
    add_profiler_test(${backend} ${arch})
endforeach()

add_executable(test-gpu-start start.c)
target_link_libraries(test-gpu-start PRIVATE tenon_test_support Tenon::core)

# ARGN is the environment. Without any, the machine's own driver is tried.
function(add_start_test backend name status text)
    set(real "")
    if(NOT ARGN)
        set(real real)
    endif()
    add_test(NAME ${backend}-${name}
             COMMAND test-gpu-start ${backend} TENON_ERROR_${status} "${text}" ${real})
    tenon_prepare_test(${backend}-${name} LABELS ${backend} ENVIRONMENT ${ARGN})
endfunction()

set(fakes "LD_LIBRARY_PATH=${TENON_BUILD_LIBDIR}/fakes")
set(empty "${CMAKE_CURRENT_BINARY_DIR}/empty")
if(TARGET tenon_fake_cuda)
    file(WRITE "${empty}/libcuda.so.1" "")
    add_start_test(cuda no-driver NO_DEVICE "driver")
    add_start_test(cuda damaged-driver DRIVER "does not load" "LD_LIBRARY_PATH=${empty}")
    add_start_test(cuda mismatched-driver DRIVER "differ in version" "${fakes}" FAKE_CUDA_INIT=803)
    add_start_test(cuda hidden-gpus NO_DEVICE "CUDA_VISIBLE_DEVICES=\"-1\""
                   "${fakes}" FAKE_CUDA_GPUS= CUDA_VISIBLE_DEVICES=-1)

    find_file(TENON_CUDA_STUB libcuda.so NO_DEFAULT_PATH PATHS "${TENON_CUDA_INCLUDE_DIR}/.."
              PATH_SUFFIXES lib64/stubs lib/stubs DOC "The toolkit's stub driver, for a test")
    set(stub "${fakes}" FAKE_CUDA_INIT=34)
    if(TENON_CUDA_STUB)
        set(stub "LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}")
        file(CREATE_LINK "${TENON_CUDA_STUB}" "${CMAKE_CURRENT_BINARY_DIR}/libcuda.so.1" SYMBOLIC)
    endif()
    add_start_test(cuda stub-driver NO_DEVICE "toolkit's stub" ${stub})
endif()
if(TARGET tenon_fake_hip)
    add_start_test(hip no-gpu NO_DEVICE "finds no AMD GPU")
    add_start_test(hip broken-runtime DRIVER "hipInit failed" "${fakes}" FAKE_HIP_INIT=999)
    add_start_test(hip hidden-gpus NO_DEVICE "ROCR_VISIBLE_DEVICES=\"\""
                   "${fakes}" FAKE_HIP_GPUS= ROCR_VISIBLE_DEVICES=)
endif()
