# The library and its suite once more with MPICH, and each MPI's program on the other's library.
find_package(PkgConfig QUIET)
find_program(TENON_MPICH_LAUNCHER mpiexec.mpich DOC "MPICH's launcher, where it is the second MPI")
if(PKG_CONFIG_FOUND)
    pkg_check_modules(MPICH QUIET IMPORTED_TARGET mpich)
endif()
get_target_property(first_mpi MPI::MPI_C INTERFACE_LINK_LIBRARIES)
if(NOT MPICH_FOUND OR NOT TENON_MPICH_LAUNCHER OR NOT first_mpi MATCHES "openmpi")
    tenon_summarize("MPICH tests" "not built: they need MPICH beside Open MPI")
    return()
endif()

# A low limit makes this build split its messages, as otherwise only those past 1 GiB are.
tenon_add_mpi_library(tenon_mpi_mpich PkgConfig::MPICH)
target_compile_definitions(tenon_mpi_mpich PRIVATE MOST_MESSAGE_BYTES=1000)
set_target_properties(tenon_mpi_mpich PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${TENON_BUILD_LIBDIR}/tenon-tests/mpich$<0:>"
    OUTPUT_NAME tenon-mpi-mpich)
add_suite(mpich-test-exchanges tenon_mpi_mpich ${exchanges})
add_dependencies(mpich-test-exchanges dawdle vec)
# MPICH never yields while it waits, so more ranks than cores would crawl.
add_launched_test(mpich "${TENON_MPICH_LAUNCHER}" 2 $<TARGET_FILE:mpich-test-exchanges> cpu)
add_watching_tests(mpich "${TENON_MPICH_LAUNCHER}" tenon_mpi_mpich)

function(add_wrong_abi_test name launcher mpi library)
    add_suite(mpi-test-${name} "${mpi};Tenon::core;$<TARGET_FILE:${library}>" wrong_abi.c)
    target_link_options(mpi-test-${name} PRIVATE "LINKER:-rpath,$<TARGET_FILE_DIR:${library}>")
    add_dependencies(mpi-test-${name} ${library})
    add_launched_test(${name} "${launcher}" 1 $<TARGET_FILE:mpi-test-${name}>)
endfunction()
add_wrong_abi_test(mpich-on-open-mpi "${TENON_MPICH_LAUNCHER}" PkgConfig::MPICH tenon_mpi)
add_wrong_abi_test(open-mpi-on-mpich "${MPIEXEC_EXECUTABLE}" MPI::MPI_C tenon_mpi_mpich)
