cmake_minimum_required(VERSION 3.22)

file(STRINGS include/tenon/tenon.h version REGEX "^#define TENON_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(Tenon VERSION ${version} LANGUAGES C
        DESCRIPTION "Kernel dispatch through architecture-tagged plugins")

option(TENON_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TENON_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(TENON_BUILD_PLUGINS "Build the kernel plugins under plugins/, such as vec and fv" ON)
option(TENON_BUILD_TOOLS "Build the tenon command and the other programs under tools/" ON)
option(TENON_BUILD_SANITIZER "Build the sanitizer backend along with the cpu backend" ON)
option(TENON_WERROR "Treat compiler warnings as errors" OFF)
set(TENON_SANITIZE "" CACHE STRING "Sanitizers for host code: address,undefined or thread")
set(TENON_BACKENDS "" CACHE STRING "The backends to build; empty means each whose SDK is found")

if((TENON_BUILD_TESTS OR TENON_BUILD_EXAMPLES) AND NOT (TENON_BUILD_PLUGINS AND TENON_BUILD_TOOLS))
    message(FATAL_ERROR "the tests and examples need TENON_BUILD_PLUGINS and TENON_BUILD_TOOLS; "
                        "turn those on, or TENON_BUILD_TESTS and TENON_BUILD_EXAMPLES off")
endif()

include(tools/cmake/project/settings.cmake)
include(tools/cmake/project/parts.cmake)
include(tools/cmake/TenonPlugin.cmake)
set_property(GLOBAL PROPERTY TENON_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include")

add_subdirectory(core)
add_subdirectory(tools/generate)
include(tools/cmake/project/install.cmake)
tenon_add_backend_folders()
add_subdirectory(plugins/mpi) # which TENON_MPI controls
if(TENON_BUILD_PLUGINS)
    tenon_add_plugin_folders()
endif()
if(TENON_BUILD_TOOLS)
    tenon_add_tool_folders()
endif()

if(TENON_BUILD_TESTS)
    enable_testing()
endif()
if(TENON_BUILD_EXAMPLES)
    add_subdirectory(docs/examples)
endif()
if(TENON_BUILD_TESTS)
    add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(tools/cmake/project/package.cmake)
endif()
tenon_print_summary()
