tenon_add_test(offset-style SOURCES offset_style.c WHITE_BOX)

if(NOT TARGET tenon_backend_opencl)
    return()
endif()
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/tenon-tests$<0:>")

tenon_add_plugin(opencl_test_kernels NAME opencl-test BACKEND opencl ARCHS cl1.2:fp64+
                 CONTRACT OFF SOURCES kernels.tn.c NATIVE_SOURCES native.cl)
tenon_add_plugin(opencl_test_single NAME opencl-single BACKEND opencl ARCHS cl1.2
                 SOURCES precisions.tn.c)
find_package(Threads REQUIRED)
tenon_add_test(opencl-device SOURCES device.c LIBRARIES Threads::Threads LABELS opencl
               DEPENDS tenon_backend_opencl opencl_test_kernels opencl_test_single)

set(backend "${PROJECT_SOURCE_DIR}/backends/opencl")
set(estimator private_memory.c constants.c names.c tokens.c)
list(TRANSFORM estimator PREPEND "${backend}/")
tenon_add_test(opencl-private-memory SOURCES private_memory.c ${estimator}
               LIBRARIES tenon_compile_fixture LABELS opencl DEPENDS tenon_backend_opencl)
tenon_add_test(opencl-tags SOURCES tags.c ${estimator} "${backend}/tags.c" "${backend}/image.c" "${backend}/driver.c"
               "${backend}/build_log.c" LIBRARIES Threads::Threads ${CMAKE_DL_LIBS} LABELS opencl)
tenon_add_test(opencl-build-log SOURCES build_log.c "${backend}/build_log.c" LABELS opencl)
foreach(target test-opencl-tags test-opencl-build-log test-opencl-private-memory)
    target_include_directories(${target} PRIVATE "${backend}")
endforeach()

# The test links it, so it is what the backend gets when it asks for the loader by name.
add_library(opencl_fake_loader SHARED fake_loader.c)
set_target_properties(opencl_fake_loader PROPERTIES OUTPUT_NAME OpenCL SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/fake-opencl$<0:>")
tenon_add_test(opencl-loader SOURCES loader.c LIBRARIES opencl_fake_loader LABELS opencl
               DEPENDS tenon_backend_opencl opencl_test_kernels opencl_test_single)
foreach(target test-opencl-tags test-opencl-loader opencl_fake_loader)
    target_include_directories(${target} SYSTEM PRIVATE "${TENON_OPENCL_INCLUDE_DIR}")
endforeach()

include(races.cmake)
tenon_add_race_test(races-found EXPECT_RACE COMMAND test-opencl-device racy)
tenon_add_race_test(races-opencl COMMAND test-opencl-device small)
# Oclgrind cannot run two queues at once, which rules out the cases about threads.
tenon_add_race_test(races-check COMMAND tenon_command check --quick
                    --only groups,reductions,atomics.histogram,atomics.float,memory.fill*,faults,messages.e*,messages.true*,transfers.*device)

add_executable(test-vec-races vec_races.c)
target_link_libraries(test-vec-races PRIVATE tenon_test_support Tenon::core)
add_dependencies(test-vec-races tenon_backend_opencl vec_opencl)
tenon_add_race_test(races-vec UNOPTIMIZED COMMAND test-vec-races)
foreach(realisation patchwise batched)
    tenon_add_race_test(races-fv-${realisation} UNOPTIMIZED
                        COMMAND tenon-euler --quiet --cells 20 --time 0.001 --realisation ${realisation})
endforeach()

# The atomics that a device lacks must not keep an image from building there.
get_property(checker_failed GLOBAL PROPERTY TENON_opencl_CHECKER_1.2)
if("${checker_failed}" STREQUAL "0")
    add_test(NAME opencl-without-wide-atomics COMMAND sh -c [[
        for image in "$1"/*/*.image; do
            "$0" -x cl -cl-std=CL1.2 --target=spir64 -fsyntax-only -fno-caret-diagnostics -w "$image" \
                -Xclang -cl-ext=-cl_khr_int64_base_atomics,-cl_khr_int64_extended_atomics || exit
        done]] "${TENON_OPENCL_CLANG}"
        "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/opencl_test_kernels.tenon")
    tenon_prepare_test(opencl-without-wide-atomics LABELS opencl)
    if(TARGET vec_opencl)
        add_test(NAME opencl-vec-without-wide-atomics
                 COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/vec_atomics.sh" "${TENON_OPENCL_CLANG}"
                         "$<TARGET_PROPERTY:vec_opencl,BINARY_DIR>/CMakeFiles/vec_opencl.tenon")
        tenon_prepare_test(opencl-vec-without-wide-atomics LABELS opencl)
    endif()
endif()
