/* Built with one MPI, and linked to the libtenon-mpi of the other. */
#include "fixture.h"

static void a_program_of_another_mpi_is_refused(void **state)
{
    (void)state;
    tenon_mpi *opened = NULL;
    assert_fails(tenon_mpi_open(MPI_COMM_WORLD, "cpu", &opened), TENON_ERROR_VERSION, "Open MPI",
                 "MPICH", "the application for " TENON_MPI_ABI, "MPI_C_COMPILER");
    assert_null(opened);
}

static void a_fortran_handle_of_another_mpi_is_refused(void **state)
{
    (void)state;
    tenon_mpi *opened = NULL;
    assert_fails(tenon_mpi_open_fortran(FORTRAN_HANDLE(MPI_COMM_WORLD), "cpu", &opened),
                 TENON_ERROR_VERSION, "this process runs \"" TENON_MPI_ABI);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_of_another_mpi_is_refused),
        cmocka_unit_test(a_fortran_handle_of_another_mpi_is_refused)};
    MPI_Init(&argc, &argv);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    MPI_Finalize();
    return failures;
}
