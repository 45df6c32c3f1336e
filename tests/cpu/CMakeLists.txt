if(NOT TARGET tenon_backend_cpu)
    return()
endif()
find_package(OpenMP REQUIRED QUIET COMPONENTS C)
set(backend "${PROJECT_SOURCE_DIR}/backends/cpu")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/tenon-tests$<0:>")

set(baseline x86-64)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)")
    set(baseline armv8-a)
endif()
tenon_add_plugin(cpu_test_kernels NAME cpu-test BACKEND cpu ARCHS ${baseline} SOURCES kernels.tn.c)
tenon_add_test(cpu-device SOURCES device.c LIBRARIES OpenMP::OpenMP_C LABELS cpu
               DEPENDS tenon_backend_cpu cpu_test_kernels)

tenon_add_test(cpu-limits SOURCES limits.c LIBRARIES tenon_compile_fixture OpenMP::OpenMP_C LABELS cpu
               DEPENDS tenon_backend_cpu)

# Images that stay mapped once loaded, as one with a unique C++ symbol would.
foreach(answer 1 2)
    add_library(cpu_test_image_${answer} MODULE answer.c)
    target_compile_definitions(cpu_test_image_${answer} PRIVATE ANSWER=${answer} TAG="${baseline}")
    target_link_options(cpu_test_image_${answer} PRIVATE LINKER:-z,nodelete)
    set_target_properties(cpu_test_image_${answer} PROPERTIES PREFIX "" SUFFIX .image)
endforeach()

tenon_add_test(cpu-image SOURCES image.c "${backend}/image.c" "${backend}/library.c" "${backend}/tags.c"
               "${backend}/frames.c"
               LIBRARIES ${CMAKE_DL_LIBS} LABELS cpu DEPENDS cpu_test_image_1 cpu_test_image_2)
target_compile_definitions(test-cpu-image PRIVATE TAG="${baseline}")
tenon_add_test(cpu-machine LIBRARIES OpenMP::OpenMP_C LABELS cpu
               SOURCES machine.c "${backend}/capacity.c" "${backend}/memory.c"
                       "${backend}/processor.c" "${backend}/tags.c" "${backend}/team.c")
tenon_add_test(cpu-cost-model SOURCES cost_model.c LABELS cpu)
foreach(test cpu-image cpu-machine cpu-cost-model)
    target_include_directories(test-${test} PRIVATE "${backend}")
endforeach()
