# tenon_add_fortran_module(target)
#
# A static library that gives what links it the Fortran module "tenon", and Tenon::core. It is built
# in the caller's project, because a compiled module suits only the compiler that made it.
function(tenon_add_fortran_module target)
    if(NOT CMAKE_Fortran_COMPILER_LOADED)
        message(FATAL_ERROR "tenon_add_fortran_module(${target}): the project has not enabled Fortran")
    endif()
    get_property(include GLOBAL PROPERTY TENON_INCLUDE_DIR)
    set(modules "${CMAKE_CURRENT_BINARY_DIR}/${target}.modules")
    add_library(${target} STATIC "${include}/tenon/fortran/tenon_c.f90"
                                 "${include}/tenon/fortran/tenon.f90")
    set_target_properties(${target} PROPERTIES
        Fortran_MODULE_DIRECTORY "${modules}"
        POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${modules}>")
    target_link_libraries(${target} PUBLIC Tenon::core)
endfunction()
