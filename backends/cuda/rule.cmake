# How kernels are built for the cuda backend: each unit is a cubin, or PTX for a compute_ tag.

# Sets TENON_NVCC, and `result` to the capabilities that it knows, such as 80;90.
function(_tenon_cuda_find_compiler result)
    set(hints "")
    foreach(compiler IN ITEMS "${CMAKE_CUDA_COMPILER}" "$ENV{CUDACXX}")
        cmake_path(GET compiler PARENT_PATH folder)
        list(APPEND hints ${folder})
    endforeach()
    find_program(TENON_NVCC nvcc
        HINTS ${hints} ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ENV CUDA_PATH ENV CUDA_HOME
        PATHS /usr/local/cuda /opt/cuda
        PATH_SUFFIXES bin
        DOC "The compiler of kernels for the cuda backend")
    get_property(known GLOBAL PROPERTY TENON_cuda_CAPABILITIES)
    if(TENON_NVCC AND NOT known)
        execute_process(COMMAND "${TENON_NVCC}" --list-gpu-code OUTPUT_VARIABLE known ERROR_QUIET)
        string(REGEX MATCHALL "[0-9]+" known "${known}")
        list(SORT known COMPARE NATURAL)
        set_property(GLOBAL PROPERTY TENON_cuda_CAPABILITIES "${known}")
    endif()
    set(${result} "${known}" PARENT_SCOPE)
endfunction()

# The tags of the GPUs in this machine.
function(_tenon_cuda_native_tags result)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE listed RESULT_VARIABLE failed ERROR_QUIET)
    set(tags "")
    if(NOT failed)
        string(REGEX MATCHALL "[0-9]+\\.[0-9]" tags "${listed}")
        list(TRANSFORM tags REPLACE "^([0-9]+)\\.([0-9])$" "sm_\\1\\2")
    endif()
    set(${result} "${tags}" PARENT_SCOPE)
endfunction()

function(tenon_cuda_check tag)
    _tenon_cuda_find_compiler(known)
    set(problem "")
    if(NOT tag MATCHES "^(sm|compute)_([1-9][0-9]+)([af]?)$")
        set(problem "a tag looks like sm_80, sm_90a, sm_100f, compute_80, 90-real or 80-virtual")
    elseif(NOT known)
        set(problem "there is no working nvcc: set TENON_NVCC, or leave cuda out of TENON_BACKENDS")
    elseif(NOT CMAKE_MATCH_2 IN_LIST known)
        list(JOIN known " " known)
        set(problem "${TENON_NVCC} knows the capabilities ${known}, and not ${CMAKE_MATCH_2}")
    elseif(CMAKE_MATCH_3 STREQUAL "a" AND CMAKE_MATCH_2 LESS 90)
        set(problem "the suffix a begins at 90")
    elseif(CMAKE_MATCH_3 STREQUAL "f" AND CMAKE_MATCH_2 LESS 100)
        set(problem "the suffix f begins at 100")
    endif()
    set(PROBLEM "${problem}" PARENT_SCOPE)
endfunction()

function(tenon_cuda_resolve typed)
    set(tags ${typed})
    if(typed MATCHES "^([0-9]+[af]?)(-real)?$")
        set(tags sm_${CMAKE_MATCH_1})
    elseif(typed MATCHES "^([0-9]+[af]?)-virtual$")
        set(tags compute_${CMAKE_MATCH_1})
    elseif(typed STREQUAL "native")
        _tenon_cuda_native_tags(tags)
        set(PROBLEM "nvidia-smi finds no GPU in this machine, so name the tags" PARENT_SCOPE)
    endif()
    set(TAGS "${tags}" PARENT_SCOPE)
endfunction()

# The command that optimises and links one object. nvcc expects libnvvm in nvvm/lib64, and toolkits
# from Python wheels keep it in lib; with those, nvlink is shown a folder of the expected shape.
function(_tenon_cuda_link_command tag contract nvcc_command result)
    # The link generates the code, and ignores the -fmad that the object was compiled with.
    set(fusing -Xnvvm=-fma=$<BOOL:${contract}>)
    set(${result} ${nvcc_command} -dlink -cubin -dlto -Xnvlink ${fusing} PARENT_SCOPE)
    file(REAL_PATH "${TENON_NVCC}" nvcc)
    cmake_path(SET toolkit NORMALIZE "${nvcc}/../..")
    if(NOT EXISTS "${toolkit}nvvm/lib64" AND EXISTS "${toolkit}lib/libnvvm.so")
        set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/tenon-nvvm")
        file(MAKE_DIRECTORY "${folder}")
        file(CREATE_LINK "${toolkit}lib" "${folder}/lib64" SYMBOLIC)
        file(CREATE_LINK "${toolkit}nvvm/libdevice" "${folder}/libdevice" SYMBOLIC)
        set(${result} "${toolkit}bin/nvlink" --arch=${tag} -dlto "-nvvmpath=${folder}"
                      ${fusing} "-L${toolkit}lib" -lcudadevrt PARENT_SCOPE)
    endif()
endfunction()

function(tenon_cuda_rule tag contract)
    string(REGEX REPLACE "^[a-z]+_" "" number ${tag})
    set(nvcc "${TENON_NVCC}" -fmad=$<IF:$<BOOL:${contract}>,true,false>)
    if(CMAKE_CUDA_HOST_COMPILER)
        list(APPEND nvcc -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    set(front ${nvcc} -x cu -std=c++17 <FLAGS>)
    # -arch=sm_90a would compile for plain sm_90 as well.
    set(target -gencode arch=compute_${number},code=${tag})
    set(kernel_options ${OPTIONS})
    list(FILTER kernel_options EXCLUDE REGEX "^(-dlto|--dlink-time-opt)$")

    if(tag MATCHES "^compute_")
        set(compile ${front} ${target} -ptx <INPUT> -o <OUTPUT>)
    elseif("${kernel_options}" STREQUAL "${OPTIONS}")
        set(compile ${front} ${target} -cubin <INPUT> -o <OUTPUT>)
    else()
        _tenon_cuda_link_command(${tag} ${contract} "${nvcc};${kernel_options};${target}" link)
        set(compile
            ${front} -gencode arch=compute_${number},code=lto_${number} -dc <INPUT> -o <OUTPUT>.o
            COMMAND ${link} <OUTPUT>.o -o <OUTPUT>)
    endif()
    set(ENTRIES direct PARENT_SCOPE)
    set(NATIVE .cu PARENT_SCOPE)
    set(OPTIONS "${kernel_options}" PARENT_SCOPE)
    set(PREPROCESS ${front} ${target} -E <INPUT> -o <OUTPUT> PARENT_SCOPE)
    set(COMPILE ${compile} PARENT_SCOPE)
endfunction()
