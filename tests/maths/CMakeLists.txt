# The cpu backend's own maths functions. "tenon check" has the cases that every backend must pass.
if(NOT TARGET tenon_backend_cpu OR CMAKE_CROSSCOMPILING)
    return()
endif()

tenon_add_test(maths SOURCES maths.c functions.c samples.c LIBRARIES tenon_compile_fixture LABELS cpu
               DEPENDS tenon_backend_cpu)

add_test(NAME maths-names COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/names.sh" "${CMAKE_C_COMPILER}"
                                  "-I${PROJECT_SOURCE_DIR}/include")
tenon_prepare_test(maths-names LABELS cpu)

# By itself, test-maths has the device's own tag and the usual compiler. AVX2 has vectors of other widths.
find_program(TENON_TEST_CLANG clang)
if(TENON_TEST_CLANG)
    add_test(NAME maths-clang COMMAND test-maths)
    tenon_prepare_test(maths-clang LABELS cpu ENVIRONMENT "TENON_CC=${TENON_TEST_CLANG}")
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    foreach(tag x86-64 x86-64-v3)
        add_test(NAME maths-${tag} COMMAND test-maths ${tag})
        tenon_prepare_test(maths-${tag} LABELS cpu)
    endforeach()
endif()
