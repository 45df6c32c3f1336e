/* MPI_Finalize begins by deleting the attributes of MPI_COMM_SELF, so an attribute's delete
 * function serves as a hook. This one frees nothing, since the hooks of other libraries may run
 * later and still use or close a tenon_mpi. */
#include "finalize.h"

#include "handle.h"
#include "requests.h"

#include <pthread.h>

static void wait_for_plan(void *object)
{
    (void)requests_wait(object, NULL);
}

static int wait_for_all_plans(MPI_Comm communicator, int key, void *value, void *extra)
{
    (void)communicator, (void)key, (void)value, (void)extra;
    library_is_finalizing = true;
    handle_visit(HANDLE_PLAN, wait_for_plan);
    return MPI_SUCCESS;
}

static tenon_status set_attribute(void)
{
    int key = MPI_KEYVAL_INVALID;
    TRY(CALL(MPI_Comm_create_keyval, MPI_COMM_NULL_COPY_FN, wait_for_all_plans, &key, NULL));
    const tenon_status status = CALL(MPI_Comm_set_attr, MPI_COMM_SELF, key, NULL);
    (void)MPI_Comm_free_keyval(&key);
    return status;
}

tenon_status finalize_watch(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static bool is_watching;
    pthread_mutex_lock(&lock);
    const tenon_status status = is_watching ? TENON_OK : set_attribute();
    is_watching = status == TENON_OK;
    pthread_mutex_unlock(&lock);
    return status;
}
