# How kernels are built for the opencl backend: each unit is OpenCL C text. The host's compiler
# preprocesses it, because some device compilers lack variadic macros.

function(tenon_opencl_resolve typed)
    if(typed MATCHES "^cl(1\\.2|2\\.0|3\\.0)(:fp64\\+)?$")
        set(TAGS ${typed} PARENT_SCOPE)
    elseif(typed STREQUAL "native")
        # Text is compiled on the device, and these two serve every device.
        set(TAGS cl1.2 cl1.2:fp64+ PARENT_SCOPE)
    else()
        set(PROBLEM "a tag is cl1.2, cl2.0 or cl3.0, alone or followed by :fp64+" PARENT_SCOPE)
    endif()
endfunction()

# The command that checks OpenCL C of this version, or nothing if no compiler here can.
function(_tenon_opencl_checker version result)
    find_program(TENON_OPENCL_CLANG clang
                 DOC "The clang that checks opencl kernels as they are built, or OFF")
    set(command "${TENON_OPENCL_CLANG}" -x cl -cl-std=CL${version} --target=spir64 -fsyntax-only
                -Xclang -finclude-default-header -Xclang -fdeclare-opencl-builtins
                -Wno-constant-logical-operand -fno-caret-diagnostics)
    get_property(verdict GLOBAL PROPERTY TENON_opencl_CHECKER_${version})
    if(TENON_OPENCL_CLANG AND NOT DEFINED verdict)
        execute_process(COMMAND ${command} /dev/null RESULT_VARIABLE verdict
                        OUTPUT_QUIET ERROR_QUIET)
        set_property(GLOBAL PROPERTY TENON_opencl_CHECKER_${version} "${verdict}")
    endif()
    if(NOT "${verdict}" STREQUAL "0")
        set(command "")
    endif()
    set(${result} "${command}" PARENT_SCOPE)
endfunction()

function(tenon_opencl_rule tag contract)
    string(REGEX MATCH "^cl(([0-9])\\.([0-9]))(:fp64\\+)?$" tag "${tag}")
    set(version ${CMAKE_MATCH_1})
    set(defines -DTN_OPENCL_VERSION=${CMAKE_MATCH_2}${CMAKE_MATCH_3}0
                -DTN_HAS_FP64=$<BOOL:${CMAKE_MATCH_4}> -DTN_CONTRACT=$<BOOL:${contract}>)
    separate_arguments(arguments NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1}")
    set(ENTRIES offset PARENT_SCOPE)
    set(NATIVE .cl PARENT_SCOPE)
    set(PREPROCESS "${CMAKE_C_COMPILER}" ${arguments} -E -x c -std=c11 -undef -nostdinc ${defines}
                   <FLAGS> <INPUT> -o <OUTPUT> PARENT_SCOPE)

    _tenon_opencl_checker(${version} check)
    if(check)
        set(COMPILE ${check} <INPUT> COMMAND "${CMAKE_COMMAND}" -E copy <INPUT> <OUTPUT> PARENT_SCOPE)
    endif()
endfunction()
