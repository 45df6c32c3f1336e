if(NOT TARGET tenon_backend_sanitizer)
    return()
endif()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/tenon-tests$<0:>")
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.tn.c)
tenon_add_plugin(sanitizer_cases BACKEND sanitizer SOURCES ${kernels} OPTIONS -Wno-unused-parameter)

add_library(tenon_sanitizer_fixture STATIC fixture.c)
target_link_libraries(tenon_sanitizer_fixture PUBLIC tenon_test_support)
target_compile_definitions(tenon_sanitizer_fixture PRIVATE "FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
foreach(suite halos kernels memory mutants streams)
    tenon_add_test(sanitizer-${suite} SOURCES ${suite}.c LABELS sanitizer
                   LIBRARIES tenon_sanitizer_fixture DEPENDS tenon_backend_sanitizer sanitizer_cases)
endforeach()
add_dependencies(test-sanitizer-halos fv_sanitizer)
add_dependencies(test-sanitizer-memory tenon_backend_cpu)

# The whole suite of tenon-euler would take minutes.
add_test(NAME sanitizer-euler COMMAND tenon-euler --quiet --cells 40 --time 0.02)
tenon_prepare_test(sanitizer-euler LABELS sanitizer ENVIRONMENT TENON_BACKEND=sanitizer)

# gcc and clang instrument differently, so each compiles the cases at run time.
foreach(compiler gcc clang)
    find_program(TENON_TEST_C_${compiler} ${compiler})
    if(TENON_TEST_C_${compiler} AND NOT CMAKE_CROSSCOMPILING)
        add_test(NAME sanitizer-kernels-${compiler} COMMAND test-sanitizer-kernels compile)
        tenon_prepare_test(sanitizer-kernels-${compiler} LABELS sanitizer
                           ENVIRONMENT "TENON_CC=${TENON_TEST_C_${compiler}}")
    endif()
endforeach()
