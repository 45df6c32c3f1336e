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

add_library(tenon_test_plugins STATIC plugins.c)
target_link_libraries(tenon_test_plugins PUBLIC tenon_test_support)
target_compile_definitions(tenon_test_plugins PRIVATE
    "BUILT_FROM=\"${PROJECT_SOURCE_DIR}\"" "BUILT_WITH=\"${CMAKE_COMMAND}\""
    "BUILT_BY=\"${CMAKE_GENERATOR}\"")
list(TRANSFORM backends PREPEND tenon_backend_)
add_dependencies(tenon_test_plugins ${backends} tenon_generate)

tenon_add_test(language ON_EACH_BACKEND SOURCES case.c main.c LIBRARIES tenon_test_plugins)
tenon_add_fake_gpu_tests(language test-language --build-only --run-time)
tenon_add_fake_gpu_tests(language-plugins test-language --build-only --plugin LABELS cmake)
