# The programs that run under a launcher.
function(add_program_test name)
    add_test(NAME mpi-${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh"
             "${MPIEXEC_EXECUTABLE}" ${ARGN})
    prepare_mpi_test(mpi-${name} TENON_BACKEND=cpu)
endfunction()

add_program_test(euler $<TARGET_FILE:tenon-euler>)
if(TARGET mpi-example-cg)
    add_program_test(cg $<TARGET_FILE:mpi-example-cg>)
endif()
if(TARGET tenon-bench-mpi)
    add_program_test(bench $<TARGET_FILE:tenon-bench-mpi>)
endif()

tenon_add_project_test(installed ARGUMENTS "${MPIEXEC_EXECUTABLE}" "${MPI_C_COMPILER}")
set_property(TEST mpi-installed APPEND PROPERTY ENVIRONMENT ${launcher_environment})

add_test(NAME mpi-without-plugins COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/without-plugins.sh"
         "${PROJECT_SOURCE_DIR}" "${CMAKE_COMMAND}" "${MPI_C_COMPILER}")
tenon_prepare_test(mpi-without-plugins LABELS cmake)
