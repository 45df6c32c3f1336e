# What the dialect does at run time is tested by "tenon check", in tests/check.

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/tenon-tests$<0:>")
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
if(backends)
    tenon_add_plugin(overrides SOURCES native/portable.tn.c NATIVE_SOURCES native/override.tn.c
                     native/override.cu native/override.hip native/override.cl)
    # The sanitizer has no native sources: it checks the portable kernel.
    tenon_add_test(overrides SOURCES native.c ON_EACH_BACKEND EXCEPT sanitizer DEPENDS overrides)
    tenon_add_test(contraction SOURCES contraction.c ON_EACH_BACKEND)
    list(TRANSFORM backends PREPEND tenon_backend_ OUTPUT_VARIABLE plugins)
    tenon_add_test(dialect-rules SOURCES rules.c ON_EACH_BACKEND LIBRARIES tenon_compile_fixture
                   DEPENDS ${plugins})
    tenon_add_fake_gpu_tests(dialect-rules test-dialect-rules)
endif()

set(include "${PROJECT_SOURCE_DIR}/include")
function(add_script_test name script)
    add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
    tenon_prepare_test(${name})
endfunction()

add_script_test(generic-by-selection compile.sh "${include}" "${CMAKE_C_COMPILER}" -x c -std=c11)
find_program(TENON_TEST_CLANG clang)
if(TENON_TEST_CLANG)
    add_script_test(generic-by-overloads compile.sh "${include}" "${TENON_TEST_CLANG}" -x c
                    -DWITH_OVERLOADS)
    add_script_test(generic-by-templates compile.sh "${include}" "${TENON_TEST_CLANG}" -x c++
                    -std=c++11)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_script_test(dialect-vectorises vectors.sh "${CMAKE_C_COMPILER}" "-I${include}"
                    "-I${PROJECT_SOURCE_DIR}/backends/cpu/dialect")
endif()
