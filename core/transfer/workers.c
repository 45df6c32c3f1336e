#include "transfer/workers.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>

struct worker {
    tenon_status (*work)(void *context, int worker);
    void *context;
    int number;
    bool has_thread;
    pthread_t thread;
    tenon_failure failure;
};

int workers_count(int64_t wanted)
{
    cpu_set_t allowed;
    /* The call fails where the machine has more processors than the set can hold. */
    if (wanted > 1 && sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
        CPU_COUNT(&allowed) < wanted)
        wanted = CPU_COUNT(&allowed);
    int size = 1;
    while (size < WORKERS_MAX && size <= wanted / 2)
        size *= 2;
    return size;
}

static void *run_worker(void *argument)
{
    struct worker *self = argument;
    tenon_failure_keep(&self->failure, self->work(self->context, self->number));
    return NULL;
}

tenon_status workers_run(int size, tenon_status (*work)(void *context, int worker), void *context)
{
    if (size == 1)
        return work(context, 0);
    struct worker workers[WORKERS_MAX];
    /* The threads inherit a mask that blocks every signal, so the application's handlers never run
     * on them. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (int i = 0; i < size; ++i) {
        workers[i] = (struct worker){.work = work, .context = context, .number = i};
        workers[i].has_thread =
            i > 0 && pthread_create(&workers[i].thread, NULL, run_worker, &workers[i]) == 0;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    tenon_failure first = {0};
    for (int i = 0; i < size; ++i) {
        if (workers[i].has_thread)
            pthread_join(workers[i].thread, NULL);
        else
            run_worker(&workers[i]);
        tenon_failure_keep(&first, tenon_failure_end(&workers[i].failure));
    }
    return tenon_failure_end(&first);
}
