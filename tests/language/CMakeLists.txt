# cases/README.md describes the cases, and how to run others.
get_property(backends GLOBAL PROPERTY TENON_BACKEND_NAMES)
if(NOT backends)
    return()
endif()

foreach(backend IN LISTS backends)
    get_property(rule GLOBAL PROPERTY TENON_${backend}_RULE)
    get_property(dialect GLOBAL PROPERTY TENON_${backend}_DIALECT)
    file(RELATIVE_PATH rule "${PROJECT_SOURCE_DIR}" "${rule}")
    file(RELATIVE_PATH dialect "${PROJECT_SOURCE_DIR}" "${dialect}")
    configure_file(project/backend.cmake.in "${TENON_BUILD_LIBDIR}/tenon-tests/${backend}.cmake" @ONLY)
endforeach()

list(TRANSFORM backends PREPEND tenon_backend_ OUTPUT_VARIABLE plugins)
tenon_add_test(language ON_EACH_BACKEND SOURCES case.c main.c plugins.c
               DEPENDS ${plugins} tenon_generate)
target_compile_definitions(test-language PRIVATE
    "BUILT_FROM=\"${PROJECT_SOURCE_DIR}\"" "BUILT_WITH=\"${CMAKE_COMMAND}\""
    "BUILT_BY=\"${CMAKE_GENERATOR}\"")
tenon_add_fake_gpu_tests(language test-language --build-only)
