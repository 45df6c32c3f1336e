# Builds each file of CASES as a plugin, case0, case1 and so on, for one BACKEND and TAG. It needs only
# this checkout and the bin/ and lib/ of the build in BUILD, which may come from another machine.
cmake_minimum_required(VERSION 3.22)
project(LanguageCases C)

cmake_path(SET checkout NORMALIZE "${PROJECT_SOURCE_DIR}/../../..")
add_library(Tenon::core SHARED IMPORTED)
set_target_properties(Tenon::core PROPERTIES
    IMPORTED_LOCATION "${BUILD}/lib/libtenon.so" INTERFACE_INCLUDE_DIRECTORIES "${checkout}include")
add_executable(Tenon::generate IMPORTED)
set_target_properties(Tenon::generate PROPERTIES IMPORTED_LOCATION "${BUILD}/bin/tenon-generate")
set_property(GLOBAL PROPERTY TENON_INCLUDE_DIR "${checkout}include")

include("${checkout}tools/cmake/TenonPlugin.cmake")
include("${BUILD}/lib/tenon-tests/${BACKEND}.cmake")
_tenon_register_backend(${BACKEND} "${checkout}${RULE}" "${checkout}${DIALECT}")

set(number 0)
foreach(source IN LISTS CASES)
    tenon_add_plugin(case${number} BACKEND ${BACKEND} ARCHS ${TAG} CONTRACT ${CONTRACT}
                     SOURCES "${source}")
    math(EXPR number "${number} + 1")
endforeach()
