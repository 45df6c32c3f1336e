# The hip dialect, compiled by the cuda backend's rule.
include("${CMAKE_CURRENT_LIST_DIR}/../../../backends/cuda/rule.cmake")

macro(tenon_hip_resolve typed)
    tenon_cuda_resolve(${typed})
endmacro()

macro(tenon_hip_check tag)
    tenon_cuda_check(${tag})
endmacro()

function(tenon_hip_rule tag contract)
    list(APPEND OPTIONS -D__HIP_PLATFORM_NVIDIA__ "-I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kernels")
    tenon_cuda_rule(${tag} ${contract})
    set(NATIVE .hip)
    foreach(variable ENTRIES NATIVE OPTIONS PREPROCESS COMPILE)
        set(${variable} "${${variable}}" PARENT_SCOPE)
    endforeach()
endfunction()
