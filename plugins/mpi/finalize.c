/* MPI_Finalize first deletes the attributes of MPI_COMM_SELF. Ours frees nothing, since those of
 * other libraries may still use or close a team. */
#include "finalize.h"

#include "handle.h"
#include "traffic.h"

#include <pthread.h>

atomic_bool finalize_has_begun;

static void settle(void *object)
{
    (void)traffic_wait(object, NULL);
}

static int settle_all(MPI_Comm communicator, int key, void *value, void *extra)
{
    (void)communicator, (void)key, (void)value, (void)extra;
    finalize_has_begun = true;
    handle_visit(HANDLE_PLAN, settle);
    return MPI_SUCCESS;
}

static tenon_status set_attribute(void)
{
    int key = MPI_KEYVAL_INVALID;
    TRY(CALL(MPI_Comm_create_keyval, MPI_COMM_NULL_COPY_FN, settle_all, &key, NULL));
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
