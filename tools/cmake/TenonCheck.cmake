# tenon_add_check(BACKEND name [TARGET target] [NO_INSTALL] [other arguments of tenon_add_plugin])
#
# Builds the kernels of "tenon check" for one backend, as the plugin "check". The target is
# tenon_check_<name> unless TARGET names another.
function(tenon_add_check)
    cmake_parse_arguments(PARSE_ARGV 0 arg "NO_INSTALL" "BACKEND;TARGET" "")
    if("${arg_BACKEND}" STREQUAL "")
        message(FATAL_ERROR "tenon_add_check needs a BACKEND")
    endif()
    if(NOT DEFINED arg_TARGET)
        set(arg_TARGET tenon_check_${arg_BACKEND})
    endif()
    set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check")
    if(NOT EXISTS "${folder}")
        set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../check/kernels")
    endif()

    # One source for all that every device can build, since each unit costs a compiler run and an
    # image load.
    set(apart atomics64.tn.c)
    file(GLOB lines CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.tn.c")
    list(REMOVE_ITEM lines ${apart})
    list(TRANSFORM lines REPLACE "^.+$" "#include <\\0>\n")
    list(JOIN lines "" lines)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${arg_TARGET}.tenon/check.c")
    file(CONFIGURE OUTPUT "${source}" CONTENT "${lines}")

    tenon_add_plugin(${arg_TARGET} NAME check BACKEND ${arg_BACKEND}
                     SOURCES "${source}" "${folder}/${apart}"
                     INCLUDE_DIRECTORIES "${folder}" ${arg_UNPARSED_ARGUMENTS})
    if(NOT arg_NO_INSTALL)
        tenon_install_plugins(${arg_TARGET})
    endif()
endfunction()
