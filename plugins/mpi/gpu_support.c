/* The MPIX_Query functions have one name in every MPI, but not one meaning. In some they say how
 * the library was built, and a separate switch decides for the run. A "no" is always believed, and
 * a "yes" only from an MPI in which it is known to be about the run, or together with that switch.
 */
#include "gpu_support.h"

#include "library.h"
#include "symbol.h"

#include <stdlib.h>

/* The number that follows `name` in the library's description, or 0 if there is none. */
static long major_version(const char *description, const char *name)
{
    const char *found = strstr(description, name);
    return found ? strtol(found + strlen(name), NULL, 10) : 0;
}

/* The functions are looked up in the process, since a header tells only how its own copy of MPI was
 * built. */
static gpu_support ask(const char *backend)
{
    static const struct {
        const char *backend, *function;
    } queries[] = {{"cuda", "MPIX_Query_cuda_support"},
                   {"hip", "MPIX_Query_rocm_support"},
                   {"hip", "MPIX_Query_hip_support"}};
    for (size_t i = 0; i < sizeof queries / sizeof *queries; ++i) {
        int (*query)(void) = NULL;
        if (strcmp(backend, queries[i].backend) == 0 &&
            find_function(RTLD_DEFAULT, queries[i].function, &query)) {
            const int answer = query();
            return answer == 1 ? GPU_SUPPORT_CONFIRMED
                   : answer    ? GPU_SUPPORT_UNKNOWN
                               : GPU_SUPPORT_ABSENT;
        }
    }
    return GPU_SUPPORT_UNKNOWN;
}

static gpu_support ask_and_believe_yes_if(bool is_about_the_run, const char *backend)
{
    const gpu_support answer = ask(backend);
    return answer == GPU_SUPPORT_CONFIRMED && !is_about_the_run ? GPU_SUPPORT_UNKNOWN : answer;
}

static bool is_set(const char *variable)
{
    const char *value = secure_getenv(variable);
    return value && strtol(value, NULL, 10) != 0;
}

/* Before version 5 the query is a constant, and the MCA parameter opal_cuda_support decides. The
 * parameter may come from a file, so this reads the variable that holds it. MPI_T would give it
 * too, but starting MPI_T loads every component of Open MPI. */
static gpu_support ask_open_mpi(long major, const char *backend, const char **setting)
{
    const bool *is_on =
        strcmp(backend, "cuda") == 0 ? dlsym(RTLD_DEFAULT, "opal_cuda_support") : NULL;
    if (major >= 5)
        return ask_and_believe_yes_if(!is_on || *is_on, backend);
    const gpu_support answer = ask_and_believe_yes_if(is_on != NULL, backend);
    if (answer != GPU_SUPPORT_CONFIRMED || (is_on && *is_on))
        return answer;
    *setting = "OMPI_MCA_opal_cuda_support=true";
    return GPU_SUPPORT_SWITCHED_OFF;
}

gpu_support gpu_support_find(const char *backend, const char **setting)
{
    char description[LIBRARY_DESCRIPTION_BYTES];
    library_describe(description);
    const long open_mpi = major_version(description, "Open MPI v");
    if (open_mpi > 0)
        return ask_open_mpi(open_mpi, backend, setting);

    if (strstr(description, "CRAY MPICH")) {
        if (is_set("MPICH_GPU_SUPPORT_ENABLED"))
            return ask(backend);
        *setting = "MPICH_GPU_SUPPORT_ENABLED=1";
        return GPU_SUPPORT_SWITCHED_OFF;
    }
    if (strstr(description, "MVAPICH")) {
        const char *variable = strcmp(backend, "cuda") == 0 ? "MV2_USE_CUDA" : "MV2_USE_ROCM";
        return ask_and_believe_yes_if(is_set(variable), backend);
    }
    /* MPICH's answer follows MPIR_CVAR_ENABLE_GPU. Version 3 is not asked, since there the query
     * fails an assertion in a build without GPU support. */
    const long mpich = major_version(description, "MPICH Version:");
    return mpich == 3 ? GPU_SUPPORT_UNKNOWN : ask_and_believe_yes_if(mpich >= 4, backend);
}
