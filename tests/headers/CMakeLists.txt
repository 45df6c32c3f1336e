find_package(MPI QUIET COMPONENTS C)
function(add_header_test name compiler)
    list(JOIN MPI_C_INCLUDE_DIRS ":" mpi)
    add_test(NAME headers.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check.sh"
                                          "${PROJECT_SOURCE_DIR}/include" "${compiler}")
    tenon_prepare_test(headers.${name} ENVIRONMENT "MPI_INCLUDES=${mpi}")
endfunction()

foreach(compiler gcc g++ clang clang++)
    add_header_test(${compiler} ${compiler})
endforeach()
if(TENON_NVCC)
    add_header_test(nvcc "${TENON_NVCC}")
endif()
