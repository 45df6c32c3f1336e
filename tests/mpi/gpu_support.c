/* Which answers about GPU memory are believed, from each kind of MPI. This program is compiled with
 * the library's gpu_support.c, and stands in for MPI: for its description, its queries and Open
 * MPI's switch. The descriptions begin as those MPIs' own do. */
#include "gpu_support.h"
#include "library.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

#define OPEN_MPI_4 "Open MPI v4.1.4, package: Debian OpenMPI, ident: 4.1.4"
#define OPEN_MPI_5 "Open MPI v5.0.8, package: Open MPI Distribution, ident: 5.0.8"
#define MPICH_3 "MPICH Version:\t3.4.3\nMPICH Release date:"
#define MPICH_4 "MPICH Version:      4.2.3\nMPICH Release date:"
#define CRAY "MPI VERSION    : CRAY MPICH version 8.1.28.29 (ANL base 3.4a2)\n"
#define MVAPICH "MVAPICH2 Version      :\t2.3.7\n"

static const char *described, *setting;
static int answer, questions;

bool opal_cuda_support;

void library_describe(char description[LIBRARY_DESCRIPTION_BYTES])
{
    (void)snprintf(description, LIBRARY_DESCRIPTION_BYTES, "%s", described);
}

int MPIX_Query_cuda_support(void);
int MPIX_Query_cuda_support(void)
{
    ++questions;
    return answer;
}

int MPIX_Query_rocm_support(void);
int MPIX_Query_rocm_support(void)
{
    return MPIX_Query_cuda_support();
}

static gpu_support find(const char *description, const char *backend, int with_answer)
{
    described = description;
    answer = with_answer;
    questions = 0;
    setting = "";
    return gpu_support_find(backend, &setting);
}

static int switch_all_off(void **state)
{
    (void)state;
    opal_cuda_support = false;
    return unsetenv("MPICH_GPU_SUPPORT_ENABLED") | unsetenv("MV2_USE_CUDA") |
           unsetenv("MV2_USE_ROCM");
}

static void open_mpi_4_is_believed_only_with_its_switch_on(void **state)
{
    (void)state;
    assert_int_equal(find(OPEN_MPI_4, "cuda", 1), GPU_SUPPORT_SWITCHED_OFF);
    assert_string_equal(setting, "OMPI_MCA_opal_cuda_support=true");
    assert_int_equal(find(OPEN_MPI_4, "cuda", 0), GPU_SUPPORT_ABSENT);
    opal_cuda_support = true;
    assert_int_equal(find(OPEN_MPI_4, "cuda", 1), GPU_SUPPORT_CONFIRMED);
    assert_int_equal(find(OPEN_MPI_4, "hip", 1), GPU_SUPPORT_UNKNOWN);
}

static void open_mpi_5_is_believed_unless_its_switch_disagrees(void **state)
{
    (void)state;
    assert_int_equal(find(OPEN_MPI_5, "cuda", 1), GPU_SUPPORT_UNKNOWN);
    assert_int_equal(find(OPEN_MPI_5, "hip", 1), GPU_SUPPORT_CONFIRMED);
    opal_cuda_support = true;
    assert_int_equal(find(OPEN_MPI_5, "cuda", 1), GPU_SUPPORT_CONFIRMED);
    assert_int_equal(find(OPEN_MPI_5, "cuda", 0), GPU_SUPPORT_ABSENT);
}

static void mpich_is_believed_from_version_4_and_not_asked_before(void **state)
{
    (void)state;
    assert_int_equal(find(MPICH_4, "cuda", 1), GPU_SUPPORT_CONFIRMED);
    assert_int_equal(find(MPICH_4, "hip", 0), GPU_SUPPORT_ABSENT);
    assert_int_equal(find(MPICH_3, "cuda", 1), GPU_SUPPORT_UNKNOWN);
    assert_int_equal(questions, 0);
}

static void cray_mpich_and_mvapich_need_their_variables(void **state)
{
    (void)state;
    setenv("MPICH_GPU_SUPPORT_ENABLED", "0", 1);
    assert_int_equal(find(CRAY, "hip", 1), GPU_SUPPORT_SWITCHED_OFF);
    assert_string_equal(setting, "MPICH_GPU_SUPPORT_ENABLED=1");
    assert_int_equal(questions, 0);
    setenv("MPICH_GPU_SUPPORT_ENABLED", "1", 1);
    assert_int_equal(find(CRAY, "hip", 1), GPU_SUPPORT_CONFIRMED);

    assert_int_equal(find(MVAPICH, "cuda", 1), GPU_SUPPORT_UNKNOWN);
    setenv("MV2_USE_CUDA", "1", 1);
    assert_int_equal(find(MVAPICH, "cuda", 1), GPU_SUPPORT_CONFIRMED);
    assert_int_equal(find(MVAPICH, "hip", 1), GPU_SUPPORT_UNKNOWN);
}

static void an_unknown_mpi_is_believed_only_when_it_denies(void **state)
{
    (void)state;
    assert_int_equal(find("Another MPI 7.0", "cuda", 1), GPU_SUPPORT_UNKNOWN);
    assert_int_equal(find("Another MPI 7.0", "cuda", 0), GPU_SUPPORT_ABSENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(open_mpi_4_is_believed_only_with_its_switch_on, switch_all_off),
        cmocka_unit_test_setup(open_mpi_5_is_believed_unless_its_switch_disagrees, switch_all_off),
        cmocka_unit_test_setup(mpich_is_believed_from_version_4_and_not_asked_before,
                               switch_all_off),
        cmocka_unit_test_setup(cray_mpich_and_mvapich_need_their_variables, switch_all_off),
        cmocka_unit_test_setup(an_unknown_mpi_is_believed_only_when_it_denies, switch_all_off)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
