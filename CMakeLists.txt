cmake_minimum_required(VERSION 3.22)

file(STRINGS include/tenon/tenon.h version REGEX "^#define TENON_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(Tenon VERSION ${version} LANGUAGES C
        DESCRIPTION "Kernel dispatch through architecture-tagged plugins")

option(TENON_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TENON_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(TENON_WERROR "Treat compiler warnings as errors" OFF)
set(TENON_SANITIZE "" CACHE STRING "Sanitizers for host code: address,undefined or thread")
set(TENON_BACKENDS "" CACHE STRING "The backends to build; empty means each whose SDK is found")

include(tools/cmake/project/settings.cmake)
include(tools/cmake/project/parts.cmake)
include(tools/cmake/TenonPlugin.cmake)
set_property(GLOBAL PROPERTY TENON_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")

add_subdirectory(core)
if(EXISTS "${PROJECT_SOURCE_DIR}/core/mpi/CMakeLists.txt")
    add_subdirectory(core/mpi)
endif()
tenon_add_backend_folders()
tenon_add_plugin_folders()
tenon_add_folders(tools)

if(TENON_BUILD_TESTS)
    enable_testing()
endif()
if(TENON_BUILD_EXAMPLES AND EXISTS "${PROJECT_SOURCE_DIR}/docs/examples/CMakeLists.txt")
    add_subdirectory(docs/examples)
endif()
if(TENON_BUILD_TESTS AND EXISTS "${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt")
    add_subdirectory(tests)
endif()

tenon_print_summary()
