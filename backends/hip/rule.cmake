# How kernels are built for the hip backend: each unit is one code object, with no bundle round it.

# Sets TENON_HIPCC, and `result` to the command that compiles device code for a tag.
function(_tenon_hip_compiler tag result)
    find_program(TENON_HIPCC hipcc
        HINTS ENV ROCM_PATH ENV HIP_PATH PATHS /opt/rocm PATH_SUFFIXES bin
        DOC "The compiler of kernels for the hip backend")
    # Left to itself, hipcc may hand the work to an nvcc that it finds.
    set(command "${CMAKE_COMMAND}" -E env HIP_PLATFORM=amd "${TENON_HIPCC}" --offload-arch=${tag}
                --cuda-device-only --no-gpu-bundle-output -Wno-unused-command-line-argument)
    if(tag MATCHES "-generic")
        list(APPEND command -mcode-object-version=6)
    endif()
    set(${result} "${command}" PARENT_SCOPE)
endfunction()

function(tenon_hip_check tag)
    _tenon_hip_compiler(${tag} compiler)
    set(problem "")
    if(NOT tag MATCHES "^gfx[0-9][-0-9a-z]+(:sramecc[+-])?(:xnack[+-])?$")
        set(problem "a tag looks like gfx90a, gfx942:sramecc+:xnack- or gfx11-generic")
    elseif(NOT TENON_HIPCC)
        set(problem "there is no hipcc: set TENON_HIPCC, or leave hip out of TENON_BACKENDS")
    elseif(NOT "${TENON_HIPCC}@${tag}" IN_LIST _TENON_HIP_ACCEPTED)
        execute_process(COMMAND ${compiler} -nogpuinc -fsyntax-only -x hip /dev/null
                        RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE said)
        if(failed)
            string(REGEX MATCH "error: [^;\n]*" said "${said}")
            set(problem "${TENON_HIPCC} refuses it (${said})")
        else()
            set(_TENON_HIP_ACCEPTED ${_TENON_HIP_ACCEPTED} "${TENON_HIPCC}@${tag}" CACHE INTERNAL "")
        endif()
    endif()
    set(PROBLEM "${problem}" PARENT_SCOPE)
endfunction()

# The processors of the GPUs in this machine. The enumerator lists the CPU as gfx000.
function(_tenon_hip_native_tags result)
    find_program(TENON_HIP_ENUMERATOR NAMES rocm_agent_enumerator amdgpu-arch
        HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES bin llvm/bin
        DOC "Lists this machine's AMD GPUs")
    execute_process(COMMAND "${TENON_HIP_ENUMERATOR}" OUTPUT_VARIABLE listed ERROR_QUIET)
    string(REGEX MATCHALL "gfx[1-9][0-9a-f]+" tags "${listed}")
    set(${result} "${tags}" PARENT_SCOPE)
endfunction()

function(tenon_hip_resolve typed)
    string(REGEX REPLACE "(:xnack[+-])(:sramecc[+-])$" "\\2\\1" tags "${typed}")
    if(typed STREQUAL "native")
        _tenon_hip_native_tags(tags)
        set(PROBLEM "no AMD GPU was found in this machine, so name the tags" PARENT_SCOPE)
    endif()
    set(TAGS "${tags}" PARENT_SCOPE)
endfunction()

function(tenon_hip_rule tag contract)
    _tenon_hip_compiler(${tag} compiler)
    # HIP's default fuses the kernel's own a * b + c. -ffp-contract=fast would also fuse inside AMD's
    # maths library, whose algorithms depend on each rounding.
    if(NOT contract)
        list(APPEND compiler -ffp-contract=off)
    endif()
    set(front ${compiler} -std=c++17 -O3 <FLAGS> -x hip)
    set(ENTRIES direct PARENT_SCOPE)
    set(NATIVE .hip PARENT_SCOPE)
    set(PREPROCESS ${front} -E <INPUT> -o <OUTPUT> PARENT_SCOPE)
    set(COMPILE ${front} -c <INPUT> -o <OUTPUT> PARENT_SCOPE)
endfunction()
