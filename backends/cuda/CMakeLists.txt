include(rule.cmake)
_tenon_cuda_find_compiler(capabilities)
if(NOT capabilities)
    tenon_skip_backend(cuda "there is no working nvcc; install the CUDA toolkit, or set TENON_NVCC")
    return()
endif()

file(REAL_PATH "${TENON_NVCC}" nvcc)
cmake_path(GET nvcc PARENT_PATH bin)
file(GLOB targets "${bin}/../targets/*")
find_path(TENON_CUDA_INCLUDE_DIR cuda.h HINTS "${bin}/.." ${targets} PATH_SUFFIXES include
          DOC "The folder of cuda.h")
if(NOT TENON_CUDA_INCLUDE_DIR)
    tenon_skip_backend(cuda "there is no cuda.h beside ${TENON_NVCC}; set TENON_CUDA_INCLUDE_DIR")
    return()
endif()

# One cubin for each major version since Ampere. A cubin also serves the later minor versions.
set(tags "")
foreach(capability 80 90 100 120)
    if(capability IN_LIST capabilities)
        list(APPEND tags sm_${capability})
    endif()
endforeach()

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
tenon_add_backend(tenon_backend_cuda BACKEND cuda ARCHS ${tags} PRIORITY 30 GPU
                  SOURCES ${sources} DIALECT dialect RULE rule.cmake)
target_include_directories(tenon_backend_cuda SYSTEM PRIVATE "${TENON_CUDA_INCLUDE_DIR}")
target_link_libraries(tenon_backend_cuda PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
cmake_path(GET bin PARENT_PATH toolkit)
target_compile_definitions(tenon_backend_cuda PRIVATE "CUDA_TOOLKIT_FOLDER=\"${toolkit}\"")
